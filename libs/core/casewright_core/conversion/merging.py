"""A file's changes as operations on the working argument, which may have moved on since its base.

Each fact has three values: the base's, the file's and the case's. Where only the file has changed
it, the file's is staged. Where both have, and differ, that is a conflict, and nothing is staged.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import asdict

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import Counters
from casewright_core.argument.records import (
    FRONT_MATTER,
    LINK_VERBS,
    Element,
    Evidence,
    Link,
    link_id,
)
from casewright_core.argument.resting import original_of
from casewright_core.conversion.file_changes import IS, FileChanges, Subject, Tie, facts_of
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.operations import Operation, parse_operations
from casewright_core.drafts.operations.creation import ROLES
from casewright_core.drafts.operations.linking import natural_kind
from casewright_core.drafts.operations.results import OUTCOME_FIELDS
from casewright_core.drafts.steps import Batch, Conflict
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.refusal import Refusal

_CREATES = {role: type for type, role in ROLES.items()}
_LINKS = {
    "supported_by": "SupportedBy",
    "in_context_of": "InContextOf",
    "challenged_by": "Challenge",
}
_EVIDENCE = list(asdict(Evidence()))
_MOST_LISTED = 100


def merge(changes: FileChanges, working: Argument, counters: Counters) -> list[Operation]:
    return _Merge(changes, working, counters).operations


def _ends(subject: Subject) -> Iterator[str]:
    while isinstance(subject, Tie):
        yield subject.child
        subject = subject.parent
    yield subject


class _Merge:
    """Each operation is applied as it is chosen, so the next sees the ids that it made."""

    def __init__(self, changes: FileChanges, working: Argument, counters: Counters) -> None:
        self._changes, self._now, self._counters = changes, working, counters
        self.operations: list[Operation] = []
        # The case's id for each of the file's new records.
        self._ids = self._already_there()
        self._wanted = self._to_do()
        self._unlink_first()
        self._add()
        for subject, fields in self._wanted.items():
            if isinstance(subject, str) and fields.get(IS) != "":
                self._update(subject, fields)
        self._relink()
        self._remove()
        self._reorder()

    def _already_there(self) -> dict[str, str]:
        """Another way may have brought the same new element into the case."""
        later = (e for e in self._now.elements.values() if (e.id, IS) not in self._changes.base)
        # One that the file does not name has been given a name here.
        known = {(e.role, name, e.text): e.id for e in later if e.text for name in (e.name, "")}
        alike = ((id, known.get((e.role, e.name, e.text))) for id, e in self._changes.new.items())
        return {id: there for id, there in alike if there}

    def _in_case(self, subject: Subject) -> Any:
        if isinstance(subject, Tie):
            return Tie(subject.kind, self._in_case(subject.parent), self._in_case(subject.child))
        is_new = self._changes.changed.get((subject, IS))
        return self._ids.get(subject, f"+{subject}") if is_new else subject

    def _to_do(self) -> dict[Subject, dict[str, str]]:
        base, changed, now = self._changes.base, self._changes.changed, facts_of(self._now)
        wanted: defaultdict[Subject, dict[str, str]] = defaultdict(dict)
        gone = {subject for (subject, name), value in changed.items() if name == IS and not value}
        sides: dict[tuple[Subject, str], tuple[str, str, str]] = {}
        for (subject, name), value in changed.items():
            if name == IS and not value and (subject, IS) not in base:
                raise _cannot(
                    f"it removes {self._called(subject)}, which only stands for something else"
                )
            was, is_now = base.get((subject, name), ""), now.get((self._in_case(subject), name), "")
            lost = [id for id in _ends(subject) if (id, IS) in base and (id, IS) not in now]
            if (subject in gone and name != IS) or value == is_now:
                continue
            if lost and subject not in gone:
                sides[lost[0], IS] = "present", "removed", "changed or linked"
            elif is_now != was:
                sides[subject, name] = was, is_now, value
            else:
                wanted[subject][name] = value
        for (subject, name), value in now.items() if gone else ():
            if value != base.get((subject, name)) and name != "module":
                for each in gone.intersection((subject, *_ends(subject))):
                    sides.setdefault(
                        (each, IS),
                        ("present", f"{self._called(subject)}: {name} {value}", "removed"),
                    )
        if sides:
            raise self._conflict(sides)
        return wanted

    def _called(self, subject: Subject) -> str:
        if isinstance(subject, Tie):
            parent, child = self._called(subject.parent), self._called(subject.child)
            return f"{parent} {LINK_VERBS[subject.kind]} {child}"
        new = self._changes.new.get(subject)
        return (new.name or new.text[:40]) if new else self._now.label(subject)

    def _conflict(self, sides: dict[tuple[Subject, str], tuple[str, str, str]]) -> Refusal:
        listed = [
            {
                "subject": f"{name} of {self._called(subject)}",
                "base": was,
                "case": now,
                "file": filed,
            }
            for (subject, name), (was, now, filed) in list(sides.items())[:_MOST_LISTED]
        ]
        told = " ".join(
            f"The {each['subject']} is {each['case'][:300]!r} in the case, "
            f"and {each['file'][:300]!r} in the file."
            for each in listed[:5]
        )
        conflicts = [
            Conflict(
                group_id="",
                index=0,
                operation="file",
                subject=each["subject"],
                expected=each["base"],
                actual=each["case"],
            ).model_dump()
            for each in listed
        ]
        return Refusal(
            "draft-conflict",
            f"The file and the case have both changed the same thing since its version. {told}",
            "Make the file agree with the case there, or export again and redo the edit.",
            conflicts=conflicts,
            sides=listed,
            side_count=len(sides),
        )

    def _do(self, type: str, **fields: Any) -> str:
        if len(self.operations) == MAX_OPERATIONS:
            detail = f"The file differs by more than {MAX_OPERATIONS:,} operations."
            raise Refusal(
                "too-large", detail, "Promote it as a revised file, or stage it in parts."
            )
        try:
            [operation] = parse_operations([{"type": type, **fields}])
            ran = run(self._now, Ledger(), Batch.of("file", [operation]), self._counters)
        except Refusal as refusal:
            cause = refusal.detail.partition(": ")[2]
            raise _cannot(f"{type} is refused: {cause.rstrip('.')}") from None
        self.operations.append(operation)
        self._now, self._counters = ran.delta.after, ran.counters
        return ran.batch.steps[0].pins.get("id", "")

    def _module(self, filed: str) -> str:
        name, member = self._changes.modules.get(filed, ("", None))
        if (id := self._in_case(filed)) in self._now.modules:
            return str(id)
        if member in self._now.elements:
            return self._now.elements[member or ""].module
        if filed not in self._ids:
            self._ids[filed] = self._do("CreateModule", name=name or "Module")
        return self._ids[filed]

    def _unlink_first(self) -> None:
        """Before a change of role makes another link of one. What may be moved waits."""
        ties = {s: f[IS] for s, f in self._wanted.items() if isinstance(s, Tie) and IS in f}
        arriving = {(type(tie.parent), tie.child) for tie, stays in ties.items() if stays}
        for tie, stays in ties.items():
            if not stays and (type(tie.parent), tie.child) not in arriving:
                self._unlink(tie)

    def _unlink(self, tie: Tie) -> None:
        if link := self._link(tie):
            self._do(f"Remove{_LINKS[link.kind]}", parent=link.parent, child=link.child)
            is_used = link.child in self._now.above or link.child in self._now.mentioned_by
            if link.child != tie.child and not is_used:
                self._do("RemoveElement", element=link.child)

    def _add(self) -> None:
        for subject, fields in self._wanted.items():
            if isinstance(subject, str) and fields.get(IS) in ("module", "term"):
                words = {name: fields.pop(name) for name in ("name", "text") if name in fields}
                self._ids[subject] = self._do(f"Create{fields[IS].capitalize()}", **words)
        for id, element in self._changes.new.items():
            if id in self._ids or element.cites:
                continue
            if element.role not in _CREATES:
                raise _cannot(f"{self._called(id)} is of a kind that no operation makes")
            text, module = element.text or element.name, self._module(element.module)
            self._ids[id] = self._do(
                _CREATES[element.role], text=text, name=element.name, module=module
            )
            for name in ("name", "text", "role", "module"):
                self._wanted[id].pop(name, None)
        for tie, fields in self._wanted.items():
            citation = self._changes.new.get(tie.child) if isinstance(tie, Tie) else None
            if (
                isinstance(tie, Tie)
                and citation
                and citation.id not in self._ids
                and fields.get(IS)
            ):
                cites, parent = self._in_case(citation.cites or ""), self._in_case(tie.parent)
                if cites not in self._now.elements and citation.role == "module":
                    cites = self._module(citation.cites or "")
                self._ids[citation.id] = self._do("CreateCitation", cites=cites, parent=parent)
                for name in ("name", "role", "module", "cites"):
                    self._wanted[citation.id].pop(name, None)

    def _update(self, filed: str, fields: dict[str, str]) -> None:
        id = self._in_case(filed)
        if id in self._now.modules:
            if "name" in fields:
                self._do("RenameModule", element=id, name=fields["name"])
        elif id == FRONT_MATTER:
            self._do("SetFrontMatter", **fields)
        elif id in self._now.terms:
            if words := {name: fields[name] for name in ("name", "text") if name in fields}:
                self._do("UpdateTerm", element=id, **words)
        else:
            evidence = {name: fields[name] for name in _EVIDENCE if name in fields}
            if fields.get("role") == "solution":
                self._set(id, "role", "solution")
            # The server works these out, by comparing the tests.
            evidence.pop("tests_lost", None)
            if "result" not in evidence:
                evidence |= self._unchanged_outcome(filed, evidence)
            if evidence:
                self._do("SetEvidence", element=id, **evidence)
            for name, value in sorted(fields.items(), key=lambda each: each[0] != "role"):
                if name not in (IS, "module", *_EVIDENCE) and (name, value) != ("role", "solution"):
                    self._set(id, name, value)

    def _unchanged_outcome(self, filed: str, changed: dict[str, str]) -> dict[str, str]:
        """A summary goes with a result, so the one that the file still has is said again."""
        if changed.keys().isdisjoint(OUTCOME_FIELDS):
            return {}
        kept = (name for name in OUTCOME_FIELDS if name not in changed)
        return {name: self._changes.base.get((filed, name), "") for name in kept}

    def _set(self, id: str, name: str, value: str) -> None:
        field, _, language = name.partition("@")
        if field in ("text", "description"):
            self._do("UpdateElementText", element=id, field=field, language=language, text=value)
        elif field == "name":
            if value:
                self._do("UpdateElementName", element=id, language=language, name=value)
        elif name in ("undeveloped", "defeated"):
            self._do(f"{'Set' if value else 'Clear'}{name.capitalize()}", element=id)
        elif name == "role":
            self._do("ChangeRole", element=id, role=value)
        elif name in ("public", "by_contract", "abstract"):
            self._do(
                "SetMarks", element=id, **{name.replace("abstract", "uninstantiated"): bool(value)}
            )
        elif name == "choice":
            self._do("SetMarks", element=id, choice=value)
        elif name.startswith("point "):
            claim = self._in_case(name.removeprefix("point "))
            self._do(f"{'Add' if value else 'Remove'}ClaimPoint", element=id, claim=claim)
        else:
            raise _cannot(f"it changes the {name} of {self._now.label(id)}")

    def _link(self, tie: Tie) -> Link | None:
        above = self._link(tie.parent) if isinstance(tie.parent, Tie) else None
        parent = above.id if above else tie.parent
        if not isinstance(parent, str) or tie.child not in self._now.elements:
            return None
        if direct := self._now.links.get(link_id(tie.kind, parent, tie.child)):
            return direct
        links = self._now.links_below(parent, tie.kind)
        return next((k for k in links if original_of(self._now, k.child) == tie.child), None)

    def _relink(self) -> None:
        ties = {tie: fields for tie, fields in self._wanted.items() if isinstance(tie, Tie)}
        leaving = {
            (tie.kind, tie.child): tie for tie, fields in ties.items() if fields.get(IS) == ""
        }
        # A link comes before what hangs on it.
        for filed in sorted(ties, key=lambda tie: len(list(_ends(tie)))):
            tie, fields = self._in_case(filed), ties[filed]
            if fields.get(IS) and not self._link(tie):
                self._join(filed, tie, leaving.pop((tie.kind, tie.child), None))
            if fields.get(IS) != "" and (link := self._link(tie)):
                if fields.keys() & {"state", "reason"}:
                    state = fields.get("state", link.state) or "open"
                    reason = fields.get("reason") or "As the file has it."
                    self._do(
                        "SetChallengeState",
                        parent=link.parent,
                        child=link.child,
                        state=state,
                        reason=reason,
                    )
                for name in fields.keys() - {IS, "state", "reason"}:
                    if not (
                        name.startswith("point ")
                        and bool(fields[name]) == (self._in_case(name[6:]) in link.claim_points)
                    ):
                        self._set(link.id, name, fields[name])

    def _join(self, filed: Tie, tie: Tie, left: Tie | None) -> None:
        elements, above = (
            self._now.elements,
            self._link(tie.parent) if isinstance(tie.parent, Tie) else None,
        )
        parent, child = above.id if above else tie.parent, elements.get(tie.child)
        if child is None or not isinstance(parent, str):
            raise _cannot(f"it has the link {self._called(filed)}")
        is_away = parent in elements and elements[parent].module != child.module
        old = self._link(left) if left else None
        if filed in self._changes.cited and is_away and tie.kind == natural_kind(child.role):
            self._do("CreateCitation", cites=child.id, parent=parent)
        elif old and old.child == child.id and parent in elements and old.parent in elements:
            # So that what the link carries, and the file may not show, goes along.
            self._do("MoveElement", element=child.id, parent=parent, from_parent=old.parent)
        else:
            self._do(f"Add{_LINKS[tie.kind]}", parent=parent, child=child.id)

    def _remove(self) -> None:
        gone = [subject for subject, fields in self._wanted.items() if fields.get(IS) == ""]
        for tie in gone:
            if isinstance(tie, Tie):
                self._unlink(tie)
        for id in gone:
            if isinstance(id, str) and id in self._now.elements:
                for each in (*self._now.citations_of(id), id):
                    self._do("RemoveElement", element=each)
        for filed, fields in self._wanted.items():
            element = self._now.elements.get(self._in_case(filed)) if fields.get("module") else None
            if isinstance(element, Element) and element.module != (
                module := self._module(fields["module"])
            ):
                self._do("MoveToModule", element=element.id, module=module)
        for id in gone:
            for table, kind in ((self._now.terms, "Term"), (self._now.modules, "Module")):
                if isinstance(id, str) and id in table:
                    self._do(f"Remove{kind}", element=id)

    def _reorder(self) -> None:
        for (filed, kind), children in self._changes.orders.items():
            parent = self._in_case(filed)
            links = (self._link(Tie(kind, parent, self._in_case(id))) for id in children)
            wanted = list(dict.fromkeys(link.child for link in links if link))
            for following, child in pairwise(reversed(wanted)):
                order = [link.child for link in self._now.links_below(parent, kind)]
                is_movable = natural_kind(self._now.elements[child].role) == kind
                if is_movable and order.index(child) > order.index(following):
                    self._do(
                        "MoveElement",
                        element=child,
                        parent=parent,
                        from_parent=parent,
                        before=following,
                    )


def _cannot(why: str) -> Refusal:
    action = "Change that, or have the file promoted whole, as a revised file."
    return Refusal("invalid-operation", f"The file cannot be staged: {why}.", action)
