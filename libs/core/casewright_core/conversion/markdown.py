"""An argument with its status as Markdown, with Mermaid diagrams, for a repository's docs."""

import re
from collections import deque
from collections.abc import Iterator

from casewright_core.argument.records import Link
from casewright_core.queries.lens import Lens
from casewright_core.queries.outline import remarks_on
from casewright_core.queries.tree import roots_of, walk
from casewright_core.status.values import in_words

_CAUSES, _BOXES, _WORDS_IN_BOX, _DEEPEST = 50, 25, 120, 20
_SHAPES = {
    "strategy": '[/"{}"/]',
    "solution": '(("{}"))',
    "context": '(["{}"])',
    "assumption": '(["{}"])',
    "justification": '(["{}"])',
}
_ARROWS = {"supported_by": "-->", "in_context_of": "--o", "challenged_by": "-.-x"}


def write_markdown(lens: Lens, name: str, version: int) -> str:
    summary, argument = lens.summary(), lens.argument
    day = f"{lens.circumstances.now:%Y-%m-%d}"
    parts = [
        f"# {_text(name)}",
        f"Accepted version {version} is **{in_words(summary.status)}**, as of {day}.",
        _listed(f"{_label(lens, id)}: {in_words(lens.status(id))}" for id in summary.claims),
    ]
    if causes := [found.cause.sentence(argument) for found in summary.causes[:_CAUSES]]:
        more = len(summary.causes) - len(causes)
        parts += ["## What stands in its way", _listed(map(_text, causes))]
        parts += [f"And {more:,} more."] * bool(more)
    parts += ["## Diagrams", *_diagrams(lens), "## Argument", "\n".join(_outline(lens))]
    if terms := [argument.terms[id] for id in lens.in_order(argument.terms)]:
        parts += ["## Terms", _listed(f"**{_text(t.name)}**: {_text(t.text)}" for t in terms)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _listed(items: Iterator[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _text(text: str) -> str:
    """On one line, and with nothing in it that Markdown, HTML or a site's templates act on."""
    escaped = re.sub(r"[\\`*_\[\]{}#|~$!@]|^[-+=]|(?<=^\d)[.)]", r"\\\g<0>", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _label(lens: Lens, id: str) -> str:
    return f"**{_text(lens.argument.elements[id].shown('name', lens.language) or id)}**"


def _outline(lens: Lens) -> Iterator[str]:
    seen = set[str]()
    for visit in walk(lens.argument, roots_of(lens, None, None), None):
        role = lens.argument.elements[visit.id].role
        said = (
            "as above"
            if visit.id in seen
            else _text(lens.argument.statement(visit.id, lens.language))
        )
        remarks = _text("; ".join(remarks_on(lens, visit.id, visit.link)))
        seen.add(visit.id)
        line = f"- {_label(lens, visit.id)} ({role}) {said}" + (
            f" *({remarks})*" if remarks else ""
        )
        yield "  " * min(visit.depth, _DEEPEST) + line


def _diagrams(lens: Lens) -> Iterator[str]:
    """Each is as much of a branch as stays readable. What it cuts off has a diagram of its own."""
    argument, drawn = lens.argument, set[str]()
    for start in roots_of(lens, None, None):
        tops = deque([start])
        while tops:
            if (top := tops.popleft()) in drawn or top not in argument.below:
                continue
            links, waiting = list[Link](), deque([top])
            while waiting and (len(links) < _BOXES):
                if (id := waiting.popleft()) not in drawn:
                    drawn.add(id)
                    below = list(argument.links_below(id))
                    below += [each for link in below for each in argument.links_below(link.id)]
                    links += below
                    waiting += (link.child for link in below)
            tops += waiting
            for at in range(0, len(links), 2 * _BOXES):
                yield f"### {_label(lens, top).strip('*')}"
                yield _mermaid(lens, links[at : at + 2 * _BOXES])


def _mermaid(lens: Lens, links: list[Link]) -> str:
    argument, nodes, lines = lens.argument, dict[str, str](), ["```mermaid", "flowchart TD"]

    def node(id: str) -> str:
        if id not in nodes:
            nodes[id], element = f"n{len(nodes)}", argument.elements[id]
            said = " ".join(argument.statement(id, lens.language).split())
            said = said if len(said) <= _WORDS_IN_BOX else f"{said[: _WORDS_IN_BOX - 1]}…"
            status = "" if lens.status(id) == "supported" else f"[{in_words(lens.status(id))}]"
            words = "<br>".join(map(_quoted, filter(None, (element.name or id, said, status))))
            lines.append(f"  {nodes[id]}" + _SHAPES.get(element.role, '["{}"]').format(words))
        return nodes[id]

    for link in links:
        on_link = argument.links.get(link.parent)
        notes = [f"link to {argument.label(on_link.child)}"] if on_link else []
        notes += [f"{link.state} challenge"] if link.kind == "challenged_by" else []
        notes += [in_words(lens.status(link.id))] if lens.status(link.id) != "supported" else []
        note = f'|"{_quoted(", ".join(notes))}"|' if notes else ""
        ends = node(on_link.parent if on_link else link.parent), node(link.child)
        lines.append(f"  {ends[0]} {_ARROWS[link.kind]}{note} {ends[1]}")
    return "\n".join([*lines, "```"])


def _quoted(text: str) -> str:
    return re.sub(r"[^\w ,.…/'-]", lambda found: f"#{ord(found[0])};", text)
