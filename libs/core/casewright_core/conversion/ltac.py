"""Reads LTAC, the outline format of verocase: an element a line, indented under its parent."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from casewright_core.argument.records import ChallengeState, LinkKind, Role
from casewright_core.argument.records import Evidence as EvidenceRecord
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.uploads import ascii_view, unreadable
from casewright_core.evidence.results import result_of
from casewright_core.limits import MAX_ELEMENTS, MAX_TEXT
from casewright_core.refusal import Refusal
from casewright_core.sacm.doubts import Doubt

ROLES: dict[str, Role] = {
    "Claim": "goal",
    "Strategy": "strategy",
    "Evidence": "solution",
    "Context": "context",
    "Assumption": "assumption",
    "Justification": "justification",
}
# Options of our own, which verocase passes over. A line with INDEX only holds the others together.
INDEX, MARKED = "index", "marked"
# By the field of an evidence record: the word that begins its option.
EVIDENCE_OPTIONS = {
    "valid_until": "until",
    "criterion": "criterion",
    "result": "result",
    "fresh_for": "fresh",
}
_OF_LINKS = {"defeater", "counter", "metaclaim", "upheld", "resolved"}
_OF_ELEMENTS = {"needssupport", "defeated", "refuted", "assumed", "axiomatic", "abstract", MARKED}
_NEUTRAL = {"asserted", "ascited"}
_KINDS = "|".join([*ROLES, "Relation", "Link", "Connector"])
_START = re.compile(
    rb"[\xef\xbb\xbf\xff\xfe]*+(?:\s*+#[^\r\n]*+)*+\s*+[-*] +(?:%b)\b" % _KINDS.encode()
)
_HEAD = re.compile(rf"([ \t]*)[-*] +({_KINDS})(?![^\s:])(.*)")
_MOST_LINES = 5 * MAX_ELEMENTS


@dataclass(eq=False)
class _Line:
    number: int
    kind: str
    is_citation: bool
    id: str
    text: str
    options: set[str]
    reference: str
    parent: "_Line | None" = None
    children: list["_Line"] = field(default_factory=list)
    module: str = ""
    # The element that it defines, cites or links to.
    handle: str | None = None
    # The link to that, and the options that are the link's.
    link: str = ""
    link_options: set[str] = field(default_factory=set)

    @property
    def is_element(self) -> bool:
        return self.kind in ROLES and INDEX not in self.options

    @property
    def challenges(self) -> bool:
        return bool(self.options & {"defeater", "counter"})


def is_ltac(content: bytes) -> bool:
    return bool(_START.match(ascii_view(content[:100_000])))


def screen_ltac(content: bytes) -> None:
    if max(content.count(b"\n"), content.count(b"\r")) > _MOST_LINES:
        raise Refusal("too-large", f"The file has more than {_MOST_LINES:,} lines.")


def read_ltac(content: bytes) -> Outline:
    screen_ltac(content)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as fault:
        line = content.count(b"\n", 0, fault.start) + 1
        raise unreadable(f"Line {line} is not UTF-8.", line, "Save the file as UTF-8.") from None
    return _Reader(list(_nested(text))).outline


def _nested(text: str) -> Iterator[_Line]:
    # The lines that are still open, each with its indent.
    above: list[tuple[int, _Line]] = []
    for number, written in enumerate(re.split("\r\n|\r|\n", text), 1):
        if not written.strip() or written.lstrip().startswith("#"):
            continue
        if not (found := _HEAD.fullmatch(written.rstrip())):
            shape = "`- TYPE ID: text {options} (reference)`"
            raise unreadable(f"Line {number} is not of the form {shape}.", number)
        indent, line, closed = len(found[1].expandtabs(2)), _line(number, found[2], found[3]), None
        while above and above[-1][0] >= indent:
            closed, _ = above.pop()
        if closed not in (None, indent) or (indent and not above):
            raise unreadable(f"Line {number} is indented unlike any line above it.", number)
        if above:
            line.parent = above[-1][1]
            if line.parent.is_citation or line.parent.kind == "Link":
                raise unreadable(f"Line {number} is under a citation or a link.", number)
            line.parent.children.append(line)
        elif line.is_citation or line.kind not in ROLES:
            raise unreadable(
                f"Line {number} begins a package, so it must define an element.", number
            )
        above.append((indent, line))
        yield line


def _line(number: int, kind: str, rest: str) -> _Line:
    rest, reference = _last_part(rest, "(", ")")
    rest, options = _last_part(rest, "{", "}")
    id, colon, text = (part.strip() for part in rest.partition(":"))
    is_citation, id = id.startswith("^"), id.removeprefix("^").strip()
    if is_citation or kind == "Link":
        if not id:
            raise unreadable(f"Line {number} does not say what it refers to.", number)
    elif kind in ROLES and not (colon and id + text):
        raise unreadable(f"Line {number} needs a colon before its statement.", number)
    if len(text) > MAX_TEXT:
        raise Refusal("too-large", f"Line {number} has more than {MAX_TEXT:,} characters.")
    named = {_folded(option.strip()) for option in options.split(",")} - {""}
    return _Line(number, kind, is_citation, id, text, named, reference)


def _folded(option: str) -> str:
    """Letter case matters only within a criterion."""
    word, _, value = option.partition(" ")
    return f"criterion {value}" if word.lower() == "criterion" else option.lower()


def _last_part(text: str, opening: str, closing: str) -> tuple[str, str]:
    """The text without its closing part in those brackets, and that part."""
    text = text.rstrip()
    start = text.find(opening, text.rfind(closing, 0, -1) + 1) if text.endswith(closing) else -1
    return (text, "") if start < 0 else (text[:start], text[start + 1 : -1].strip())


class _Reader:
    def __init__(self, lines: list[_Line]) -> None:
        self.outline = Outline("ltac")
        self._defined: dict[str, _Line] = {}
        self._citations: dict[tuple[str, str], str] = {}
        for line in lines:
            line.module = line.parent.module if line.parent else self._package(line)
            if line.is_element and not line.is_citation:
                self._define(line)
        for line in lines:
            if line.is_element and line.is_citation and not _is_listed(line):
                line.handle = self._cite(line)
        for line in lines:
            if line.kind == "Link":
                line.handle = self._linked(line)
            if line.parent and (line.is_element or line.kind == "Link") and not _is_listed(line):
                self._attach(line)
        self._settle_defeats(lines)

    def _package(self, root: _Line) -> str:
        if INDEX in root.options:
            self.outline.name = root.text
            if all(child.is_citation for child in root.children):
                return ""
        return self.outline.add_module("", root.id or root.text[:60])

    def _define(self, line: _Line) -> None:
        role, options = ROLES[line.kind], line.options
        if line.kind == "Claim" and options & {"assumed", "axiomatic"}:
            role = "assumption" if "assumed" in options else "justification"
        evidence = _evidence(line) if _has_record(role, options) else None
        if result_of(evidence) == "failed" and MARKED not in options:
            # It is written as defeated for other tools, without being marked so.
            options.discard("defeated")
        line.handle = self._add(
            line, line.id, role, name=line.id, text=line.text, evidence=evidence
        )
        if line.reference and not evidence:
            self.outline.keep(line.handle, [("reference", line.reference)])
        # With no identifier, an element goes by its text.
        self._defined.setdefault(line.id or re.sub(r"[\^{}()]", "", line.text), line)

    def _add(self, line: _Line, given: str, role: Role, **fields: object) -> str:
        options, may_lack = line.options, role in ("goal", "strategy")
        handle = self.outline.add(
            given,
            role,
            line.module,
            undeveloped="needssupport" in options and may_lack,
            defeated=bool(options & {"defeated", "refuted"}),
            abstract="abstract" in options,
            **fields,
        )
        self.outline.lines[handle] = line.number
        # Evidence that still needs support is not to be taken for evidence.
        lacking = set() if may_lack else {"needssupport"}
        self._doubt(handle, options - _OF_LINKS - (_OF_ELEMENTS - lacking))
        return handle

    def _doubt(self, handle: str, options: set[str]) -> None:
        self.outline.doubt(handle, [Doubt("option", each) for each in sorted(options - _NEUTRAL)])

    def _cite(self, line: _Line) -> str:
        cited = self._defined.get(line.id)
        if cited and cited.handle:
            text = "" if line.text == cited.text else line.text
            role = self.outline.elements[cited.handle].role
            handle = self._add(line, "", role, text=text, citation=True, cites=cited.handle)
        else:
            role = ROLES.get(line.kind, "goal")
            handle = self._add(line, "", role, name=line.id, text=line.text, citation=True)
            self.outline.loose_citations[handle] = line.id
        self._citations.setdefault((line.module, line.id), handle)
        return handle

    def _linked(self, line: _Line) -> str | None:
        if line.is_citation:
            return self._citations.get((line.module, line.id)) or self._cite(line)
        target = self._defined.get(line.id)
        return target.handle if target else None

    def _attach(self, line: _Line) -> None:
        """A Relation gives its options to the links under it, and a Connector only groups them."""
        holder, relation, options = line.parent, None, line.options
        assert holder
        shared = set(options) if line.kind == "Link" else set()
        while holder.kind in ("Relation", "Connector") and holder.parent:
            relation = relation or (holder if holder.kind == "Relation" else None)
            holder, shared = holder.parent, shared | holder.options
        if (parent := holder.handle) is None:
            return
        if relation and (line.challenges or "metaclaim" in options):
            # Beside what the Relation relates, it is about that link.
            first = next((c for c in relation.children if c is line or _is_related(c)), line)
            if first is not line and (link := self.outline.links.get(first.link)):
                parent, shared = link.id, set(options) if line.kind == "Link" else set()
        self._join(line, parent, shared, options | shared)

    def _join(self, line: _Line, parent: str, of_link: set[str], options: set[str]) -> None:
        outline, child = self.outline, line.handle
        kind: LinkKind = "supported_by"
        written = (
            self._defined[line.id].kind
            if line.kind == "Link" and line.id in self._defined
            else line.kind
        )
        if options & {"defeater", "counter"}:
            kind = "challenged_by"
        elif written in ("Context", "Assumption", "Justification"):
            kind = "in_context_of"
        if child is None:
            outline.dangle(kind, parent if parent in outline.elements else None, None, line.id)
        elif "metaclaim" in options and kind != "challenged_by":
            holder = outline.elements.get(parent) or outline.links[parent]
            outline.change(parent, claim_points=tuple(dict.fromkeys((*holder.claim_points, child))))
        else:
            state: ChallengeState = "open"
            if kind == "challenged_by" and (
                options & {"upheld", "resolved"} or "defeated" in of_link
            ):
                state = "upheld" if "upheld" in options else "resolved"
            defeated = "defeated" in of_link and kind != "challenged_by"
            line.link = outline.join(kind, parent, child, state=state, defeated=defeated)
            outline.lines.setdefault(line.link, line.number)
            line.link_options = of_link
            self._doubt(line.link, of_link - _OF_LINKS - {"defeated", MARKED})

    def _settle_defeats(self, lines: list[_Line]) -> None:
        """What an upheld challenge defeats is written as defeated too, without being marked so."""
        marked = {line.handle for line in lines if MARKED in line.options}
        marked |= {line.link for line in lines if MARKED in line.link_options}
        for link in list(self.outline.links.values()):
            if link.state == "upheld" and link.parent not in marked:
                self.outline.change(link.parent, defeated=False)


def _has_record(role: Role, options: set[str]) -> bool:
    """By itself, the reference of a context may be no more than a remark in brackets."""
    words = (each.partition(" ")[0] for each in options)
    return role == "solution" or (
        role == "context" and any(word in EVIDENCE_OPTIONS.values() for word in words)
    )


def _evidence(line: _Line) -> EvidenceRecord | None:
    """Takes its fields out of the options. A second value stays there, and so becomes a doubt."""
    fields = {"location": line.reference}
    for name, word in EVIDENCE_OPTIONS.items() if line.options else ():
        option = min((each for each in line.options if each.startswith(f"{word} ")), default="")
        line.options.discard(option)
        value = unquote(option.removeprefix(word)).strip()
        fields[name] = value.upper() if name == "valid_until" else value
    return EvidenceRecord(**fields) if any(fields.values()) else None


def _is_listed(line: _Line) -> bool:
    return line.parent is not None and INDEX in line.parent.options


def _is_related(line: _Line) -> bool:
    return not line.challenges and "metaclaim" not in line.options
