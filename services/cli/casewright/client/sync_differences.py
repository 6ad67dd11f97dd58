"""How the files on disk differ from what a case records of them, in accepted and in working."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from casewright.client.evidence import UNREAD, LocalEvidence, is_local
from casewright.client.server import Server
from casewright.client.sync_groups import Place, Reading, Readings, SyncGroups, places_in
from casewright.client.terminal import say
from casewright.client.uploading import Uploader
from casewright_core.argument.records import EVIDENCE_ROLES, Evidence
from casewright_core.digests import digest as digest_of
from casewright_core.evidence.expected_tests import write_tests
from casewright_core.evidence.results import result_of
from casewright_core.queries.answers import Elements
from casewright_core.queries.views import ElementView
from casewright_core.refusal import Refusal
from casewright_wire.messages.cases import Case

# By the id of a group: its operations that decide one record's digest or result.
Rivals = dict[str, list[dict[str, Any]]]
_JUDGING = frozenset(("digest", "criterion", "result", "fresh_for"))
_STYLES = {"passed": "green", "failed": "red", "unknown": "yellow"}


@dataclass
class Differences:
    # What is to be said of every file.
    read: Readings = field(default_factory=dict)
    # What would differ if no sync had staged anything.
    changed: Readings = field(default_factory=dict)
    # For some of those, the groups without which it cannot be promoted.
    behind: dict[Place, set[str]] = field(default_factory=dict)
    # Those for accepted's location, where the draft has another.
    superseded: set[Place] = field(default_factory=set)
    # Those that the working view does not show, although a sync may have staged them.
    unseen: set[Place] = field(default_factory=set)
    # A failure that a sync staged earlier, for a file that cannot be read now. It goes on waiting.
    unconfirmed: Readings = field(default_factory=dict)
    # By digest: the lists of tests that the readings name.
    test_lists: dict[str, bytes] = field(default_factory=dict)
    # How many files differ from accepted, and are right in a group that no sync of this token made.
    staged_by_others: int = 0
    # How many files did not pass, or could not be read, sent or recorded.
    faults: int = 0


class Comparison:
    """Prints a line for each file that changed, has a result or cannot be read."""

    def __init__(
        self, server: Server, of: Case, local: LocalEvidence, only: Collection[str]
    ) -> None:
        self._server, self._case, self._local, self._only = server, of, local, only
        self._groups = SyncGroups(server, f"/cases/{of.id}")
        self._describe = cache(self._groups.describe)
        self._found = Differences()
        self._own, self._staged = set[str](), Readings()

    def upload(self, uploader: Uploader) -> None:
        """Comes first, since the server may stage the result of a file that is named already."""
        for id, (accepted, working) in self._elements().items():
            known = _record(accepted).location
            for location in filter(is_local, dict.fromkeys((known, _record(working).location))):
                place = Place(id, location)
                if working and location != known and self._is_agents(working):
                    # Or an agent could have any file of this machine sent, and then read it.
                    say(_told(place, "not sent until a person accepts the agent's location"))
                else:
                    self._send(uploader, place)
        self._describe.cache_clear()

    def differences(self) -> Differences:
        held = self._groups.held() if self._case.role != "assessor" else []
        self._own = {group.id for group in held}
        self._staged = {place: reading for group in held for place, reading in places_in(group)}
        for id, (accepted, working) in self._elements().items():
            was, now = _record(accepted), _record(working)
            if was.location != now.location:
                self._add_superseded(Place(id, was.location), was, working)
            if working:
                self._add_working(Place(id, now.location), was, working)
        return self._found

    def _elements(self) -> dict[str, tuple[ElementView | None, ElementView | None]]:
        path = f"/cases/{self._case.id}/elements"
        accepted, working = (
            {
                each.id: each
                for role in EVIDENCE_ROLES
                for each in self._server.whole(Elements, path, role=role, view=view).items
            }
            for view in ("accepted", "accepted" if self._case.role == "assessor" else "working")
        )
        every = accepted | working
        names = {each.name: id for id, each in every.items()} | {id: id for id in every}
        if absent := [name for name in self._only if name not in names]:
            raise Refusal("not-found", f"The case has no solution or context {absent[0]!r}.")
        chosen = dict.fromkeys(map(names.__getitem__, self._only)) or every
        return {id: (accepted.get(id), working.get(id)) for id in chosen}

    def _is_agents(self, element: ElementView) -> bool:
        return any(self._describe(id).source in ("mcp", "sccg_review") for id in element.groups)

    def _send(self, uploader: Uploader, place: Place) -> None:
        try:
            item = self._local.item(place.location)
        except Refusal:
            # The comparison tells of it.
            return
        try:
            if uploader.send_item(item):
                say(_told(place, "uploaded"))
        except Refusal as refusal:
            if refusal.code not in ("too-large", "unreadable-file"):
                raise
            self._fault(place, f"not uploaded: {refusal.detail}")

    def _add_superseded(self, place: Place, was: Evidence, working: ElementView | None) -> None:
        criterion = (_record(working) if working else was).criterion
        reading = self._read(place, was, criterion, can_wait=working is not None)
        if reading is None or _is_said(reading, was):
            return
        if working is None:
            self._fault(place, "changed, but the draft removes the solution: it cannot be recorded")
            return
        rivals = self._rivals(working).items()
        deciding = {id for id, ops in rivals if any(op.keys() & _JUDGING for op in ops)}
        self._change(place, was, deciding)
        self._found.superseded.add(place)

    def _add_working(self, place: Place, was: Evidence, working: ElementView) -> None:
        shown = recorded = _record(working)
        if (without_location := Place(place.element, "")) in self._staged and shown.digest:
            self._staged.setdefault(place, self._staged[without_location])
        if self._own.intersection(working.groups):
            recorded = _without_sync(was, shown, self._rivals(working))
        reading = self._read(place, recorded, recorded.criterion, can_wait=True)
        if reading is None:
            return
        if not _is_said(reading, recorded):
            self._change(place, recorded, set(self._rivals(working)))
        elif place.location != was.location or not _is_said(reading, was):
            groups = ", ".join(self._rivals(working))
            say(_told(place, f"not accepted yet, but group {groups} has its digest"))
            self._found.staged_by_others += 1
        if not _is_said(reading, shown):
            self._found.unseen.add(place)

    def _read(
        self, place: Place, recorded: Evidence, criterion: str, *, can_wait: bool
    ) -> Reading | None:
        if not place.location:
            return None
        if not is_local(place.location):
            say(_told(place, "not a local file, left alone"))
            return None
        try:
            reading = self._judged(place, recorded, criterion)
        except Refusal as refusal:
            self._fault(place, refusal.detail)
            # A file that has gone is no reason to forget that it failed.
            if can_wait and self._staged.get(place, Reading()).result == "failed":
                self._found.unconfirmed[place] = self._staged[place]
            if place in self._found.unconfirmed or result_of(recorded) == "failed":
                return None
            reading = Reading(result="unknown", summary=f"{UNREAD}{refusal.detail}"[:400])
        self._found.read[place] = reading
        return reading

    def _judged(self, place: Place, recorded: Evidence, criterion: str) -> Reading:
        digest = self._local.item(place.location).digest
        outcome = self._local.outcome(place.location, criterion)
        if outcome is None:
            if recorded.summary.startswith(UNREAD):
                return Reading(digest, result="")
            if result_of(recorded) in ("failed", "unknown"):
                self._fault(place, f"its recorded result is {result_of(recorded)}")
            return Reading(digest)
        result = outcome.result
        say(_told(place, ""), (result, _STYLES[result]), f". {outcome.summary}")
        self._found.faults += result != "passed"
        tests = None
        if outcome.tests:
            listed = write_tests(outcome.tests)
            self._found.test_lists[tests := digest_of(listed)] = listed
        implied = None if criterion else outcome.criterion
        return Reading(digest, implied, result, outcome.summary, outcome.metric or None, tests)

    def _rivals(self, element: ElementView) -> Rivals:
        # A new file moves the date of a record that stays fresh for a time.
        dated = ("valid_until",) if _record(element).fresh_for else ()

        def decides(operation: dict[str, Any]) -> bool:
            fields = operation.keys() & {"location", "role", *_JUDGING, *dated}
            return bool(fields) and operation.get("element") == element.id

        others = (self._describe(id) for id in element.groups if id not in self._own)
        return {each.id: ops for each in others if (ops := list(filter(decides, each.items)))}

    def _change(self, place: Place, recorded: Evidence, behind: set[str]) -> None:
        reading = self._found.changed[place] = self._found.read[place]
        if reading.digest and reading.digest != recorded.digest:
            say(_told(place, "changed" if recorded.digest else "first digest"))
        self._found.behind[place] = behind

    def _fault(self, place: Place, detail: str) -> None:
        say((_told(place, detail), "red"))
        self._found.faults += 1


def _record(element: ElementView | None) -> Evidence:
    return element.evidence.record() if element and element.evidence else Evidence()


def _is_said(reading: Reading, record: Evidence) -> bool:
    """Whether the record says this already. Only the cause of an unknown result is compared."""
    return (
        reading.digest in (None, record.digest)
        and reading.result in (None, record.result)
        and (reading.result != "unknown" or reading.summary == record.summary)
    )


def _without_sync(accepted: Evidence, shown: Evidence, rivals: Rivals) -> Evidence:
    """The working record if no sync had staged anything. What cannot be told is left empty."""
    if not rivals:
        return accepted
    operations = [operation for each in rivals.values() for operation in each]
    is_set = any("criterion" in operation for operation in operations)
    location, digest = accepted.location, accepted.digest
    for operation in operations:
        if operation.get("location", location) != location:
            location, digest = operation["location"], ""
        if operation.get("of_location", location) == location:
            digest = operation.get("digest", digest)
    # The operations of several groups may interleave, and a list of groups does not say how.
    digest = digest if len(rivals) == 1 else ""
    return Evidence(location, digest, criterion=(shown if is_set else accepted).criterion)


def _told(place: Place, what: str) -> str:
    return f"{place.element}  {place.location}: {what}"
