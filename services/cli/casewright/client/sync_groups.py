"""The draft groups that `evidence sync` keeps: one while anything waits, and none otherwise."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from casewright.client.server import Server
from casewright_core.drafts.groups import ACTIVE, Group
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.refusal import Refusal
from casewright_wire.messages.cases import Case
from casewright_wire.messages.drafts import Draft, GroupDetail, Revised

_TRIES = 20
# A run knows the groups of earlier runs by this title, so it must never change.
_TITLE = "Update evidence digests"
_WHY = "The files that these solutions cite were hashed and judged by `casewright evidence sync`."


class Place(NamedTuple):
    """The file that a digest is of. Release 0.1.0 staged digests without a location."""

    element: str
    location: str


class Reading(NamedTuple):
    """What a sync has to say of one file: fields of `SetEvidence`. None leaves one alone."""

    digest: str | None = None
    criterion: str | None = None
    result: str | None = None
    summary: str | None = None
    metric: str | None = None
    tests: str | None = None


Readings = dict[Place, Reading]


def places_in(group: GroupDetail) -> Iterator[tuple[Place, Reading]]:
    for operation in group.items:
        place = Place(operation["element"], operation.get("of_location", ""))
        yield place, Reading(*map(operation.get, Reading._fields))


class SyncGroups:
    def __init__(self, server: Server, case: str) -> None:
        self._server, self._case = server, case

    def own(self) -> list[Group]:
        """This token's active groups, oldest first, whether or not a sync made them."""
        draft = self._server.get(Draft, f"{self._case}/draft", mine=True)
        return [group for group in draft.groups if group.state in ACTIVE]

    def describe(self, id: str) -> GroupDetail:
        return self._server.whole(GroupDetail, f"{self._case}/draft/groups/{id}")

    def held(self) -> list[GroupDetail]:
        """Those that a sync made, and that nobody has put anything else into."""
        titled = (self.describe(group.id) for group in self.own() if group.title == _TITLE)
        return [group for group in titled if all(map(_is_reading, group.items))]

    def begin(self, readings: Readings) -> str:
        first, *rest = _batches(readings)
        id = str(self._revise("", title=_TITLE, rationale=_WHY, operations=first).group_id)
        self._finish(id, rest)
        return id

    def replace(self, id: str, readings: Readings) -> None:
        first, *rest = _batches(readings)
        self._revise(f"/{id}/replace", operations=first)
        self._finish(id, rest)

    def extend(self, id: str, readings: Readings) -> None:
        self._finish(id, _batches(readings))

    def withdraw(self, id: str) -> None:
        self._revise(f"/{id}/reject", reason="Withdrawn by a later sync.")

    def trim(self, group: GroupDetail) -> Readings:
        """Takes back the last operations that other groups can do without. Gives what stays."""
        staged = list(places_in(group))
        kept = count = len(staged)
        # Only the server knows which are needed, so ask for ever fewer.
        while count := min(count, kept):
            if self._unstaged(group.id, count):
                kept -= count
            else:
                count //= 2
        return dict(staged[:kept])

    def _unstaged(self, id: str, count: int) -> bool:
        try:
            self._revise(f"/{id}/unstage", count=count)
        except Refusal as refusal:
            if refusal.code != "draft-conflict":
                raise
            return False
        return True

    def _finish(self, id: str, batches: list[list[dict[str, str]]]) -> None:
        for batch in batches:
            self._revise(f"/{id}/operations", operations=batch)
        self._revise(f"/{id}/submit")

    def _revise(self, path: str, **body: Any) -> Revised:
        """Each digest names the file that it is of, so a retry is safe whatever was staged."""
        server, case = self._server, self._case
        for _ in range(_TRIES):
            body["expected_working_revision"] = server.get(Case, case).working_revision
            try:
                return server.call(Revised, "POST", f"{case}/draft/groups{path}", json=body)
            except Refusal as refusal:
                if refusal.code != "stale-revision":
                    raise
        raise Refusal("stale-revision", "The draft kept changing.", "Run the sync again.")


def _is_reading(operation: dict[str, Any]) -> bool:
    is_said = operation.keys() - {"of_location", *Reading._fields} == {"type", "element"}
    is_tied = "of_location" in operation or "digest" in operation
    return operation["type"] == "SetEvidence" and is_said and is_tied


def _batches(readings: Readings) -> list[list[dict[str, str]]]:
    operations = [
        {"type": "SetEvidence", "element": element, "of_location": location}
        | {name: value for name, value in reading._asdict().items() if value is not None}
        for (element, location), reading in readings.items()
    ]
    starts = range(0, len(operations), MAX_OPERATIONS)
    return [operations[start : start + MAX_OPERATIONS] for start in starts]
