"""A whole new branch in one operation: a copy of another, or one that is written as an outline."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec.structs import replace
from pydantic import Field

from casewright_core.argument.graph import mentions
from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Part, Role, link_id
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, Id, Ref
from casewright_core.drafts.operations.creation import ROLES, module_for, placed
from casewright_core.drafts.operations.linking import join, natural_kind
from casewright_core.drafts.operations.removal import used_only_by
from casewright_core.limits import MAX_OPERATIONS, MAX_TEXT

_Copy = tuple[list[Element], list[Link]]


class CopyBranch(BaseOperation):
    """Copies an element under `parent`, with what only it uses, their evidence records, marks and
    challenges. What something else uses too is linked, not copied."""

    type: Literal["CopyBranch"]
    element: Id
    parent: Id
    before: Id | None = None
    ref: Ref | None = None

    far_reaching = True

    def apply(self, attempt: Attempt) -> str:
        parent = attempt.get(Element, self.parent)
        # The copy is of the branch as it was then. So the original can go on changing.
        pinned = attempt.pin("copy", lambda: msgspec.json.encode(self._copy(attempt)).decode())
        elements, links = msgspec.json.decode(pinned, type=_Copy)
        attempt.rely(f"module {parent.id}", parent.module)
        for element in elements:
            if attempt.find(element.id):
                raise Invalid(f"the id {element.id} is already taken")
            attempt.edit.put(replace(element, module=parent.module))
        records: list[Element | Link] = [*elements, *links]
        used = {*(link.child for link in links), *(id for r in records for id in mentions(r))}
        for id in sorted(used - {element.id for element in elements}):
            if not (shared := attempt.find(id)):
                raise Invalid(f"{id}, which the copy shares with the original, is gone")
            if isinstance(shared, Element):
                is_cited = any(element.cites == id for element in elements)
                (attempt.rely if is_cited else attempt.notice)(f"role {id}", shared.role)
        for link in links:
            attempt.edit.put(link)
        root = elements[0]
        join(attempt, natural_kind(root.role), parent.id, root.id, self.before)
        return root.id

    def _copy(self, attempt: Attempt) -> _Copy:
        argument = attempt.argument
        if self.element not in argument.elements:
            raise Invalid(f"there is no element with the id {self.element[:80]!r}")
        ids = used_only_by(argument, self.element)[0]
        if len(ids) > MAX_OPERATIONS:
            raise Invalid(f"the branch has {len(ids):,} elements; copy at most {MAX_OPERATIONS:,}")
        originals = reach(ids, lambda id: argument.below.get(id, ()))
        for flaw in argument.flaws:
            if not set(flaw.subjects).isdisjoint(originals):
                raise Invalid(
                    f"a copy would not carry this problem, so mend it first: {flaw.message}"
                )
        new = {id: attempt.issue(PREFIXES[argument.elements[id].role]) for id in ids}
        attempt.pin("id", lambda: new[self.element])

        def points(record: Element | Link) -> tuple[str, ...]:
            return tuple(new.get(id, id) for id in record.claim_points)

        above = argument.elements[self.parent].part
        home = above.pattern if above else new[self.element]
        elements, links = [], []
        for element in map(argument.elements.__getitem__, ids):
            id, cites = new[element.id], element.cites and new.get(element.cites, element.cites)
            # Where there is no statement, the name is what the box says.
            name = id if element.text or element.cites in argument.elements else element.name
            kept = tuple(each for each in element.translations if each.field != "name")
            copy = replace(element, id=id, name=name, cites=cites, translations=kept)
            # A copy is made to argue something else, so it covers no row yet.
            part = element.part and Part(home, id)
            copy = replace(copy, traces=(), origin=None, part=part)
            elements.append(replace(copy, claim_points=points(element)))
        for link in map(argument.links.__getitem__, originals[len(ids) :]):
            ends = {"parent": new[link.parent], "child": new.get(link.child, link.child)}
            new[link.id] = link_id(link.kind, **ends)
            links.append(replace(link, id=new[link.id], claim_points=points(link), **ends))
        return elements, links


class _Line(NamedTuple):
    number: int
    indent: int
    label: str | None
    word: str
    text: str
    undeveloped: bool


ROLE_WORDS: dict[str, Role] = {role: role for role in ROLES.values()}
ROLE_WORDS |= {"claim": "goal", "evidence": "solution", "challenge": "goal"}
_LINE = re.compile(r"(\s*)(?:[-*] +)?(?:([^\s:]{1,100}) +)?([A-Za-z]+):(.*)")
_UNDEVELOPED = "[undeveloped]"


class CreateBranch(BaseOperation):
    """Adds the elements of an indented outline, one on each line as `role: statement`. A $ref or a
    name may come before the role, and [undeveloped] after the statement. `challenge:` is a goal
    that challenges what it is under."""

    type: Literal["CreateBranch"]
    outline: Annotated[str, Field(min_length=1, max_length=1_000_000)]
    parent: Id | None = None
    module: Id | None = None
    ref: Ref | None = None

    far_reaching = True

    def apply(self, attempt: Attempt) -> str:
        lines = list(_lines(self.outline))
        if not 0 < len(lines) <= MAX_OPERATIONS:
            raise Invalid(f"an outline has from 1 to {MAX_OPERATIONS:,} lines")
        top = attempt.get(Element, self.parent) if self.parent else None
        module = module_for(attempt, self.module or (top.module if top else None))
        # The lines that are still open, each with its indent.
        above: list[tuple[int, Element]] = []
        for line in lines:
            closed = [indent for indent, _ in above if indent >= line.indent]
            if closed and closed[0] != line.indent:
                raise Invalid(f"line {line.number} is indented unlike any line above it")
            del above[len(above) - len(closed) :]
            parent = above[-1][1] if above else top
            purpose = "id" if line is lines[0] else f"line {line.number}"
            above.append((line.indent, _create(attempt, line, parent, module, purpose)))
        return attempt.pins["id"]


def _lines(outline: str) -> Iterator[_Line]:
    for number, line in enumerate(outline.expandtabs(4).split("\n"), 1):
        if not line.strip():
            continue
        found = _LINE.fullmatch(line.rstrip())
        if not found or found[3].lower() not in ROLE_WORDS:
            words = ", ".join(ROLE_WORDS)
            raise Invalid(f"line {number} must read `role: statement`, with one of {words}")
        text = found[4].removesuffix(_UNDEVELOPED).strip()
        if not 0 < len(text) <= MAX_TEXT:
            raise Invalid(f"line {number} needs a statement of 1 to {MAX_TEXT:,} characters")
        undeveloped = found[4].endswith(_UNDEVELOPED)
        yield _Line(number, len(found[1]), found[2], found[3].lower(), text, undeveloped)


def _create(
    attempt: Attempt, line: _Line, parent: Element | None, module: str, purpose: str
) -> Element:
    role, where = ROLE_WORDS[line.word], f"line {line.number}"
    if line.undeveloped and role not in ("goal", "strategy"):
        raise Invalid(f"{where}: only a goal or strategy can be undeveloped")
    if line.word == "challenge" and not parent:
        raise Invalid(f"{where}: a challenge needs something above it")
    if line.label in attempt.refs:
        raise Invalid(f"{where}: {line.label} is the ref of an earlier line")
    name = None if (line.label or "").startswith("$") else line.label
    id = attempt.new_id(PREFIXES[role], name, purpose)
    attempt.reserve(name)
    if line.label and not name:
        attempt.refs[line.label] = id
    element = Element(id, role, module, name or id, line.text, undeveloped=line.undeveloped)
    attempt.edit.put(element := placed(attempt, element, parent))
    if parent:
        kind = "challenged_by" if line.word == "challenge" else natural_kind(role)
        join(attempt, kind, parent.id, id)
    return element
