"""Whether a call that names an older revision may go ahead, and what it is told if not."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from sqlalchemy import Connection

from casewright_core.drafts.operations import parse_operations
from casewright_core.refusal import Refusal
from casewright_owner.kernel import event_log
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.repeats import stale
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages.drafts import Meanwhile
from casewright_wire.messages.snapshots import CheckScope, Scope

_NAMED = 20


@dataclass
class Staleness:
    """All that has happened since the revision that a call names."""

    view: Literal["working", "accepted"]
    within: list[str] | None
    # None if the call names the current revision.
    refusal: Refusal | None = None
    # None if anything at all may have changed.
    keys: set[str] | None = field(default_factory=set)

    @classmethod
    def of(
        cls,
        db: Connection,
        by: Admitted,
        expected: int,
        within: list[str] | None,
        view: Literal["working", "accepted"] = "working",
    ) -> Self:
        if expected == by.case.revision:
            return cls(view, within)
        keys = event_log.keys_after(db, by.case, expected, view)
        return cls(view, within, stale(db, by, expected), keys)

    @property
    def scope(self) -> Scope | None:
        return Scope(roots=self.within, keys=self.keys or set()) if self.within else None

    @property
    def meanwhile(self) -> Meanwhile | None:
        if self.refusal is None:
            return None
        events = self.refusal.facts["changes"]
        return Meanwhile(
            revisions=self.refusal.facts["changes_total"],
            by=list(dict.fromkeys(each["agent"] or each["actor"] for each in events))[:_NAMED],
            elements=list(dict.fromkeys(id for each in events for id in each["elements"]))[:_NAMED],
        )

    async def require_fit(self, source: SnapshotSource, operations: list[Any] | None) -> None:
        """A batch that has a scope is judged later, as it is applied."""
        if self.refusal is None:
            return
        if self.within and self.keys is not None:
            if not operations:
                with self.explained():
                    await self._check(source, self.within)
            return
        touches = None
        if self.keys is not None and operations:
            # Being stale comes before whatever else is wrong with the call.
            with suppress(Refusal):
                touches = await self._touches(source, operations)
        raise self._told(touches)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Adds what has happened to the materializer's verdict."""
        try:
            yield
        except Refusal as refusal:
            if "reached" not in refusal.facts:
                raise
            raise self._told(True, refusal.facts["reached"]) from None

    async def _check(self, source: SnapshotSource, roots: list[str]) -> None:
        scope = Scope(roots=roots, keys=self.keys or set())
        await source.send(CheckScope(view=self.view, scope=scope))

    async def _touches(self, source: SnapshotSource, operations: list[Any]) -> bool:
        named = (id for each in parse_operations(operations) for id in each.named_ids().values())
        try:
            await self._check(source, [id for id in dict.fromkeys(named) if id[0] != "$"])
        except Refusal as refusal:
            if "reached" not in refusal.facts:
                raise
            return True
        return False

    def _told(self, touches: bool | None, reached: list[str] | None = None) -> Refusal:
        assert self.refusal
        detail, action = self.refusal.detail, ""
        if reached:
            detail += f" What it works within has changed, at {', '.join(reached[:_NAMED])}."
        elif touches:
            detail += " The changes since touch the branches that this batch names."
        elif touches is False:
            detail += " The changes since do not touch the branches that this batch names."
            action = "Send it with the current revision. To be refused less, give `within`."
        return Refusal(
            "stale-revision", detail, action, **self.refusal.facts, touches_batch=touches
        )
