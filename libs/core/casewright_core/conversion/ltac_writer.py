"""Writes an argument as LTAC that verocase accepts, and lists what that cannot hold."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from casewright_core.argument.graph import Argument, tracing
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, Row
from casewright_core.argument.resting import is_claim, original_of
from casewright_core.conversion.grouped_warnings import GroupedWarnings
from casewright_core.conversion.ltac import EVIDENCE_OPTIONS, INDEX, MARKED, ROLES
from casewright_core.evidence.results import result_of
from casewright_core.refusal import Refusal
from casewright_core.status.causes import shortfall
from casewright_core.status.structure import Structure

_KINDS = {role: kind for kind, role in ROLES.items()}
_IDENTIFIER = re.compile(r"\w[\w .-]{0,78}\w|\w")
_SCOPING = ("context", "assumption", "justification")
# Each level costs two spaces on every line below it.
_DEEPEST = 1_000


@dataclass(frozen=True)
class Ltac:
    content: bytes
    losses: tuple[str, ...]
    # The element that each identifier stands for.
    ids: dict[str, str]
    # By the identifiers of their ends: the links that are written only so that the status is right.
    for_status: set[tuple[str, str]]


class _Visit(NamedTuple):
    """An element under the line above, or with no `id` that line's Relation."""

    id: str
    depth: int
    options: tuple[str, ...] = ()
    link: Link | None = None
    is_away: bool = False


def write_ltac(argument: Argument, name: str = "") -> Ltac:
    return _Writer(argument).whole(name or argument.name)


def _one_line(text: str) -> str:
    return " ".join(text.split())


class _Writer:
    def __init__(self, argument: Argument) -> None:
        self._argument, self._structure = argument, Structure.of(argument)
        self._losses = GroupedWarnings()
        self._labels = _identifiers(argument)
        self._flawed = {
            id
            for flaw in argument.flaws
            if flaw.check.startswith("un")
            for id in argument.bearers_of(flaw)
        }
        self._anchors = set(map(_anchor, self._labels.values()))
        self._defined, self._open = set[str](), set[str]()
        self._packages: list[list[str]] = []
        self._for_status = set[tuple[str, str]]()

    def whole(self, name: str) -> Ltac:
        argument = self._argument
        used = {*argument.above, *argument.mentioned_by}
        used.update(
            top
            for module, tops in self._structure.tops.items()
            if module in argument.mentioned_by
            for top in tops
        )
        used.update(id for each in argument.elements.values() for id in self._only_traced(each))
        written = [e for e in argument.elements.values() if self._stands_for(e.id) == [e.id]]
        roots = []
        # Those that nothing uses come first, and claims before the rest. Then what lies in a ring.
        for element in sorted(written, key=lambda e: (e.id in used, e.role != "goal")):
            if element.id not in self._defined:
                roots.append(element)
                self._walk(element.id)
        if not roots:
            raise Refusal("invalid-request", "LTAC cannot hold a case with no element.")
        if roots[1:]:
            self._losses.add("LTAC has one top claim, so a line was added above those of the case")
            listed = (f"  - {self._kind(e, None)} ^{self._labels[e.id]}" for e in roots)
            top = f"- Claim {self._unused('Case')}: {_one_line(name) or 'The case'} {{{INDEX}}}"
            self._packages.insert(0, [top, *listed])
        self._note_losses()
        content = "\n\n".join("\n".join(lines) for lines in self._packages) + "\n"
        ids = {label: id for id, label in self._labels.items()}
        return Ltac(content.encode(), self._losses.lines(), ids, self._for_status)

    def _unused(self, label: str) -> str:
        while _anchor(label) in self._anchors:
            label += "X"
        self._anchors.add(_anchor(label))
        return label

    def _stands_for(self, id: str) -> list[str]:
        """What is written in its place: a plain citation has no line of its own."""
        argument = self._argument
        element = argument.elements[id if id in self._flawed else original_of(argument, id)]
        is_bare = element.id not in argument.below and not (
            element.defeated or element.claim_points
        )
        tops = self._structure.tops.get(element.cites or "", ()) if is_bare else ()
        return list(tops) or [element.id]

    def _walk(self, root: str) -> None:
        """Depth first, into each package where it is first cited, so that every ring is seen."""
        self._packages.append(lines := list[str]())
        stack: list[tuple[list[str], _Visit | str]] = [(lines, _Visit(root, 0))]
        while stack:
            lines, visit = stack.pop()
            if isinstance(visit, str):
                self._open.remove(visit)
                continue
            if visit.depth > _DEEPEST:
                raise Refusal("too-large", f"LTAC is written to a depth of {_DEEPEST:,} at most.")
            indent, options = "  " * visit.depth, list(visit.options)
            if not visit.id:
                assert visit.link
                lines.append(f"{indent}- Relation R{visit.link.id[2:10]}:{_braced(options)}")
                continue
            element, label = self._argument.elements[visit.id], self._labels[visit.id]
            kind = self._kind(element, visit.link)
            if visit.id in self._open:
                self._losses.add("Links that close a ring, where a gap is written instead", label)
                gap = f"{label}-ring-{len(lines)}"
                lines.append(f"{indent}- Claim {gap}: {label} again {{needssupport}}")
            elif visit.is_away and element.role == "goal":
                lines.append(f"{indent}- Claim ^{label}{_braced(options)}")
                if visit.id not in self._defined:
                    self._packages.append(package := list[str]())
                    stack.append((package, _Visit(visit.id, 0)))
            elif visit.id in self._defined:
                lines.append(f"{indent}- Link {label}{_braced(options)}")
            else:
                self._defined.add(visit.id)
                self._open.add(visit.id)
                lines.append(f"{indent}- {kind} {label}:{self._said(element, kind, options)}")
                if lacking := self._gap_under(element):
                    name = self._unused(f"{label}-gap")
                    lines.append(f"{indent}  - Claim {name}: {lacking} {{needssupport}}")
                    self._for_status.add((label, name))
                below = list(self._below(element, visit.depth + 1))
                stack += [(lines, visit.id), *((lines, each) for each in reversed(below))]

    def _gap_under(self, element: Element) -> str | None:
        """A claim to stand for what leaves the element incomplete, where LTAC has no such mark."""
        if any(shortfall(self._structure, name) for name in element.argues_over):
            return "Every row of its registers is argued"
        links = reach([element.id], lambda id: self._argument.below.get(id, ()))[1:]
        is_open = element.choice or any(self._argument.links[id].notation for id in links)
        return "Its choices and repeats are settled" if is_open and not element.abstract else None

    def _only_traced(self, claim: Element) -> Iterator[str]:
        """What gives the claim its status through a register, and stands under no claim."""
        argument = self._argument
        for name in claim.argues_over:
            for id in sorted(argument.tied.get(tracing(name), ())):
                if id not in argument.above and not is_claim(argument, argument.elements[id]):
                    yield id

    def _kind(self, element: Element, link: Link | None) -> str:
        """LTAC tells support from context by the child's type alone."""
        is_premise = (
            element.role in _SCOPING[1:] and link is not None and link.kind == "supported_by"
        )
        return "Claim" if is_premise else _KINDS.get(element.role, "Claim")

    def _said(self, element: Element, kind: str, options: list[str]) -> str:
        argument, id = self._argument, element.id
        if argument.is_defeated(id) or result_of(element.evidence) == "failed":
            # An element has one status there, and a defeat is what must not be missed.
            options += self._defeat(element)
        elif element.undeveloped:
            options.append("needssupport")
        elif kind == "Claim" and element.role in _SCOPING:
            options.append("assumed" if element.role == "assumption" else "axiomatic")
        if kind == "Assumption" and "defeated" in options:
            options[options.index("defeated")] = "refuted"
            self._losses.add(
                "Defeats of assumptions, which verocase does not show", self._labels[id]
            )
        options += ["abstract"] * element.abstract + ["unknownvalue"] * (id in self._flawed)
        text, evidence = _one_line(argument.statement(id)), element.evidence or Evidence()
        for name, word in EVIDENCE_OPTIONS.items():
            if value := getattr(evidence, name):
                options.append(f"{word} {re.sub(r'[%,{}()]|[^ -~]', _escaped, value)}")
        reference = _one_line(evidence.location).replace("(", "%28").replace(")", "%29")
        # An empty pair keeps a bracket at the end of the text from being read as one of these.
        braces = _braced(options) or (
            " {}" if ("{" in text and text[-1] in "})") or text.endswith("}") else ""
        )
        if options or braces:
            text = re.sub(r"\{(?=[^}]*$)", "(", text)
        if reference or (text.endswith(")") and not braces):
            if not braces:
                text = re.sub(r"\((?=[^)]*$)", "[", text)
            return f" {text}{braces} ({reference})"
        return f" {text}{braces}"

    def _defeat(self, record: Element | Link) -> list[str]:
        is_upheld = any(link.state == "upheld" for link in self._argument.links_below(record.id))
        has_failed = isinstance(record, Element) and result_of(record.evidence) == "failed"
        return ["defeated"] + [MARKED] * (record.defeated and (is_upheld or has_failed))

    def _below(self, element: Element, depth: int) -> Iterator[_Visit]:
        for cited in self._structure.cited_by(element):
            self._losses.add(
                "Citations with something of their own, written as claims", self._labels[element.id]
            )
            yield from self._visits(cited, depth, (), None, is_away=True)
        yield from self._hanging(element, depth)
        for id in self._only_traced(element):
            for visit in self._visits(id, depth, (), None, is_away=False):
                self._for_status.add((self._labels[element.id], self._labels[visit.id]))
                yield visit

    def _hanging(self, holder: Element | Link, depth: int) -> Iterator[_Visit]:
        argument = self._argument
        for link in argument.links_below(holder.id):
            options: tuple[str, ...] = ()
            if link.kind == "challenged_by":
                options = ("defeater",) if link.state == "open" else ("defeater", link.state)
            elif isinstance(holder, Link):
                self._losses.add("Context of links, written as that of their parent", link.child)
            is_away = argument.elements[link.child].citation
            has_more = (
                link.id in argument.below
                or link.claim_points
                or link.defeated
                or link.id in self._flawed
            )
            if has_more and isinstance(holder, Element):
                said = self._defeat(link) if argument.is_defeated(link.id) and not options else []
                said += ["unknownvalue"] * (link.id in self._flawed)
                yield _Visit("", depth, (*options, *said), link)
                yield from self._visits(link.child, depth + 1, (), link, is_away=is_away)
                yield from self._hanging(link, depth + 1)
            else:
                yield from self._visits(link.child, depth, options, link, is_away=is_away)
                if has_more:
                    self._losses.add(
                        "What hangs on a challenge to a link, written beside that", link.child
                    )
                    yield from self._beside(link, depth)
        for id in holder.claim_points:
            yield from self._visits(id, depth, ("metaclaim",), None, is_away=False)

    def _beside(self, link: Link, depth: int) -> Iterator[_Visit]:
        for each in self._argument.links_below(link.id):
            yield from self._visits(each.child, depth, ("defeater",), each, is_away=False)

    def _visits(
        self, id: str, depth: int, options: tuple[str, ...], link: Link | None, *, is_away: bool
    ) -> Iterator[_Visit]:
        for each in self._stands_for(id):
            yield _Visit(each, depth, options, link, is_away and (each != id or link is None))

    def _note_losses(self) -> None:
        argument, add = self._argument, self._losses.add
        for id, element in argument.elements.items():
            label, evidence = self._labels[id], element.evidence or Evidence()
            for lost, what in (
                (element.description, "Descriptions"),
                (element.translations, "Translations"),
                (
                    element.name not in ("", label) and not element.cites,
                    "Names that cannot be identifiers",
                ),
                (_one_line(element.text) != element.text, "Line breaks in statements"),
                (
                    evidence.digest or evidence.version or evidence.owner,
                    "Digests, versions and owners of evidence",
                ),
                (evidence.summary, "Summaries of results"),
                (element.traces or element.argues_over, "Traces to registers"),
                (
                    element.choice or element.public or element.by_contract or element.part,
                    "Pattern and module marks, but for abstract",
                ),
                (
                    element.role in ("module", "other"),
                    "Module references and other kinds, written as claims",
                ),
            ):
                if lost:
                    add(what, label)
        for link in argument.links.values():
            if link.reason or link.name or link.description:
                add("Reasons, names and descriptions of links", argument.label(link.id))
            if link.notation:
                add("Pattern notation on links", argument.label(link.id))
        for term in argument.terms.values():
            add("Terms", term.name)
        for id, annex in argument.annexes.items():
            if not isinstance(annex, Row):
                add("What is no part of the argument", argument.label(id))
        for module in argument.modules.values() if len(argument.modules) > 1 else ():
            add("Modules, since a package is one tree and goes by its top claim", module.name)


def _escaped(found: re.Match[str]) -> str:
    return quote(found[0], safe="")


def _braced(options: list[str]) -> str:
    return f" {{{', '.join(options)}}}" if options else ""


def _anchor(label: str) -> str:
    """verocase refuses two identifiers that come to the same in the address of a heading."""
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", label.lower())).strip("-")


def _identifiers(argument: Argument) -> dict[str, str]:
    """Each element's name, where that can serve and is its alone, and otherwise its id."""
    elements = argument.elements.values()
    words = Counter(word for e in elements for word in {_anchor(e.name), _anchor(e.id)})
    labels, taken = {}, set[str]()
    for element in elements:
        is_fit = _IDENTIFIER.fullmatch(element.name) and words[_anchor(element.name)] == 1
        label = element.name if is_fit else element.id
        while _anchor(label) in taken:
            label += "_"
        taken.add(_anchor(label))
        labels[element.id] = label
    return labels
