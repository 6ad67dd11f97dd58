"""How the files on disk differ from the digests that a case records, in accepted and in working."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from casewright.client.evidence import digest_of, is_local
from casewright.client.server import Server
from casewright.client.sync_groups import Digests, Place, SyncGroups, places_in
from casewright.client.terminal import say
from casewright_core.queries.answers import Elements
from casewright_core.queries.views import ElementView
from casewright_core.refusal import Refusal
from casewright_wire.messages.cases import Case
from casewright_wire.messages.drafts import GroupDetail

# By the id of a group: its operations that decide one solution's digest.
Rivals = dict[str, list[dict[str, Any]]]


@dataclass
class Differences:
    # Every file that could be read.
    hashed: Digests = field(default_factory=dict)
    # What would differ if no sync had staged anything.
    changed: Digests = field(default_factory=dict)
    # For some of those, the groups without which the digest cannot be promoted.
    behind: dict[Place, set[str]] = field(default_factory=dict)
    # Those for accepted's location, where the draft has another.
    superseded: set[Place] = field(default_factory=set)
    # Those that the working view does not show, although a sync may have staged them.
    unseen: set[Place] = field(default_factory=set)
    # What a sync staged earlier for a file that cannot be read now. It goes on waiting.
    unconfirmed: Digests = field(default_factory=dict)
    # How many files differ from accepted, and are right in a group that no sync of this token made.
    staged_by_others: int = 0
    faults: int = 0


def differences(server: Server, of: Case, root: Path) -> Differences:
    """Also prints a line for each file that changed or cannot be read."""
    case, sees_draft = f"/cases/{of.id}", of.role != "assessor"
    groups = SyncGroups(server, case)
    accepted, working = (
        {s.id: s for s in server.whole(Elements, f"{case}/elements", role="solution", view=v).items}
        for v in ("accepted", "working" if sees_draft else "accepted")
    )
    comparison = _Comparison(root, groups.held() if sees_draft else [], cache(groups.describe))
    for id in accepted | working:
        comparison.add(id, accepted.get(id), working.get(id))
    return comparison.found


def _record(solution: ElementView | None) -> tuple[str, str]:
    record = solution.evidence if solution else None
    return (record.location, record.digest) if record else ("", "")


class _Comparison:
    def __init__(
        self, root: Path, held: list[GroupDetail], describe: Callable[[str], GroupDetail]
    ) -> None:
        self.found = Differences()
        self._digest_of = cache(lambda location: digest_of(root, location))
        self._own = {group.id for group in held}
        self._staged = {place: digest for group in held for place, digest in places_in(group)}
        self._describe = describe

    def add(self, id: str, accepted: ElementView | None, working: ElementView | None) -> None:
        (old_location, old_digest), (location, _) = _record(accepted), _record(working)
        if old_location != location:
            self._add_superseded(Place(id, old_location), old_digest, working)
        if working:
            self._add_working(Place(id, location), accepted, working)

    def _add_superseded(self, place: Place, recorded: str, working: ElementView | None) -> None:
        digest = self._hash(place, can_wait=working is not None)
        if digest in (None, recorded):
            return
        if working is None:
            self._fault(place, "changed, but the draft removes the solution: it cannot be recorded")
            return
        rivals = self._rivals(working).items()
        self._change(place, recorded, {id for id, ops in rivals if any("digest" in o for o in ops)})
        self.found.superseded.add(place)

    def _add_working(
        self, place: Place, accepted: ElementView | None, working: ElementView
    ) -> None:
        _, shown = _record(working)
        if (without_location := Place(place.element, "")) in self._staged and shown:
            self._staged.setdefault(place, self._staged[without_location])
        if (digest := self._hash(place, can_wait=True)) is None:
            return
        recorded = shown
        if self._own.intersection(working.groups):
            recorded = _without_sync(accepted, self._rivals(working))
        if digest != recorded:
            self._change(place, recorded, set(self._rivals(working)))
        elif (place.location, digest) != _record(accepted):
            groups = ", ".join(self._rivals(working))
            say(_told(place, f"not accepted yet, but group {groups} has its digest"))
            self.found.staged_by_others += 1
        if digest != shown:
            self.found.unseen.add(place)

    def _hash(self, place: Place, *, can_wait: bool) -> str | None:
        if not place.location:
            return None
        if not is_local(place.location):
            say(_told(place, "not a local file, left alone"))
            return None
        try:
            self.found.hashed[place] = self._digest_of(place.location)
        except Refusal as refusal:
            self._fault(place, refusal.detail)
            if can_wait and place in self._staged:
                self.found.unconfirmed[place] = self._staged[place]
        return self.found.hashed.get(place)

    def _rivals(self, solution: ElementView) -> Rivals:
        def decides(operation: dict[str, Any]) -> bool:
            fields = operation.keys() & {"location", "digest", "role"}
            return bool(fields) and operation.get("element") == solution.id

        others = (self._describe(id) for id in solution.groups if id not in self._own)
        return {each.id: ops for each in others if (ops := list(filter(decides, each.items)))}

    def _change(self, place: Place, recorded: str, behind: set[str]) -> None:
        say(_told(place, "changed" if recorded else "first digest"))
        self.found.changed[place] = self.found.hashed[place]
        self.found.behind[place] = behind

    def _fault(self, place: Place, detail: str) -> None:
        say((_told(place, detail), "red"))
        self.found.faults += 1


def _without_sync(accepted: ElementView | None, rivals: Rivals) -> str:
    """The working digest if no sync had staged one. Empty also where that cannot be told."""
    if len(rivals) > 1:
        # Their operations may interleave, and a list of groups does not say how.
        return ""
    location, digest = _record(accepted)
    for operation in next(iter(rivals.values()), ()):
        if operation.get("location", location) != location:
            location, digest = operation["location"], ""
        if operation.get("of_location", location) == location:
            digest = operation.get("digest", digest)
    return digest


def _told(place: Place, what: str) -> str:
    return f"{place.element}  {place.location}: {what}"
