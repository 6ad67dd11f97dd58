"""One step of a case's revision: decided outside any transaction, then committed in one."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, get_args

from pydantic import BaseModel
from sqlalchemy import Connection

from casewright_core.argument.labels import highest_of
from casewright_core.drafts.groups import ACTIVE, Decision, DecisionKind, Move, State
from casewright_core.drafts.scope import MOST_KEYS
from casewright_core.drafts.steps import Batch
from casewright_core.timestamps import written
from casewright_owner.drafts import groups, provenance
from casewright_owner.drafts.authorship import find_group
from casewright_owner.drafts.groups import HeldGroup, StoredBatch
from casewright_owner.drafts.staleness import Staleness
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.owner import new_id
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.bus import R
from casewright_wire.messages.calls import CaseCall, Revising, Within
from casewright_wire.messages.drafts import DraftEvent, EventKind, GroupCall, GroupDecision
from casewright_wire.messages.snapshots import Applied, Dependencies, Materialized, Replayed

_ELEMENTS_IN_EVENT = 200


@dataclass(frozen=True)
class WorkingChanged:
    """Told in the transaction of each revision."""

    at: datetime
    # Those that change in the working view, by what is staged or withdrawn.
    records: set[str]


@dataclass(frozen=True)
class GroupMoved:
    """Told in the transaction of a revision, for each group that it moves, as that now is."""

    group: HeldGroup
    move: Move
    was: State
    note: str
    caller: Caller


@dataclass
class Revision:
    """Everything that the next revision changes."""

    by: Admitted
    at: datetime
    kind: EventKind
    group_id: str | None = None
    groups: dict[str, HeldGroup] = field(default_factory=dict)
    elements: list[str] = field(default_factory=list)
    # Columns of the case.
    columns: dict[str, Any] = field(default_factory=dict)
    # Of the call, if it may work within some branches.
    staleness: Staleness | None = None
    # By view: the keys of what changes, as `drafts.scope` notes that. A view that is not here
    # changes in any way at all, if its key does.
    keys: dict[str, set[str]] = field(default_factory=dict)
    # Whatever else a feature writes in the same transaction.
    also: list[Callable[[CaseChange], object]] = field(default_factory=list)
    _added: list[Applied] = field(default_factory=list)
    _rewritten: dict[int, Batch] = field(default_factory=dict)
    _put_back: dict[int, Applied] = field(default_factory=dict)
    # Each group as it was before it moved, with the move and its note.
    _moves: list[tuple[HeldGroup, Move, str]] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.by.case.revision + 1

    @property
    def group(self) -> HeldGroup:
        assert self.group_id
        return self.groups[self.group_id]

    def begin(self, **fields: Any) -> HeldGroup:
        caller = self.by.caller
        attribution = {
            "id": new_id("grp"),
            "case_id": self.by.case.id,
            "source": caller.source,
            "author": caller.username,
            "agent": caller.agent,
            "token_id": caller.group_token,
            "created_at": self.at,
            "updated_at": self.at,
            "revision": self.number,
        }
        group = HeldGroup.model_validate(attribution | fields)
        self.groups[group.id] = group
        if group.state == "ready" and self.kind != "accepted":
            self._moves.append((group.model_copy(update={"state": "building"}), "submit", ""))
        return group

    def change(self, group: HeldGroup, **fields: Any) -> None:
        self.groups[group.id] = self.groups.get(group.id, group).model_copy(update=fields)

    def move(self, group: HeldGroup, move: Move, reason: str | None = None, **fields: Any) -> None:
        fields |= {"state": group.after(move), "reason": reason, "revision": self.number}
        if move in get_args(DecisionKind):
            caller = self.by.caller
            made = {"kind": move, "by": caller.username, "agent": caller.agent, "at": self.at}
            fields["decisions"] = [
                *group.decisions,
                Decision.model_validate(made | {"note": reason or ""}),
            ]
        self._moves.append((group, move, reason or ""))
        self.change(group, updated_at=self.at, **fields)

    def has_moved_since(self, revision: int) -> bool:
        """Whether a group that this moves had changed after that revision."""
        return any(group.revision > revision for group, _, _ in self._moves)

    def add(self, applied: Applied) -> None:
        self._count(applied.batch.group, len(applied.batch.steps))
        self._added.append(applied)
        self.elements += applied.elements

    def put_back(self, stored: StoredBatch, applied: Applied) -> None:
        """A batch of a restored group, which takes its old place."""
        self._put_back[stored.position] = applied
        self.elements += applied.elements

    def shorten(self, stored: StoredBatch, length: int) -> None:
        """Keeps a batch's first steps; with none left, the batch goes."""
        batch = stored.batch
        self._count(batch.group, length - len(batch.steps))
        self._rewritten[stored.position] = Batch(group=batch.group, steps=batch.steps[:length])
        self.elements += stored.elements

    def _count(self, group_id: str, more: int) -> None:
        group = self.groups[group_id]
        self.change(group, operation_count=group.operation_count + more)

    def adopt(self, result: Materialized, known: Iterable[HeldGroup] = ()) -> None:
        """Makes the materializer's result the working snapshot."""
        self.columns["working_key"] = result.key
        self.keys.setdefault("working", set())
        self.columns["counters"] = highest_of(self.by.case.counters, result.counters)
        self._depend(result.dependencies, [*self.groups.values(), *known])

    def replayed(self, db: Connection, result: Replayed) -> None:
        """Adopts what is left of the draft."""
        self.columns["working_key"] = result.key
        self.keys.setdefault("working", set()).update(result.keys)
        stored = groups.in_states(db, self.by.case.id, ACTIVE, result.dependencies).values()
        still = (group for group in stored if self.groups.get(group.id, group).state in ACTIVE)
        self._depend(result.dependencies, still)
        done = Counter[str]()
        for each in groups.batches_of(db, result.steps) if result.steps else ():
            old = self._rewritten.get(each.position, each.batch)
            new, first = result.steps[old.group], done[old.group]
            steps = [new.get(index, step) for index, step in enumerate(old.steps, first)]
            done[old.group] += len(steps)
            if steps != old.steps:
                self._rewritten[each.position] = Batch(group=old.group, steps=steps)

    def _depend(self, dependencies: Dependencies, candidates: Iterable[HeldGroup]) -> None:
        for group in candidates:
            reasons = dependencies.get(group.id)
            if reasons not in (None, self.groups.get(group.id, group).dependency_reasons):
                self.change(group, depends_on=list(reasons or ()), dependency_reasons=reasons)

    def attribution(self, by: BaseModel, title: str, group_id: str | None) -> dict[str, Any]:
        """What the provenance of this revision's touches has in common."""
        who = by.model_dump(include={"author", "agent", "source"})
        when = {"revision": self.number, "at": written(self.at)}
        return who | when | {"group_id": group_id, "group_title": title}

    def commit(self, change: CaseChange) -> list[int]:
        """Returns the positions of the batches that it added."""
        db, case, caller, positions = change.db, self.by.case, self.by.caller, []
        change.rely_on(case)
        change.update_case(revision=self.number, **self.columns)
        change.tell(WorkingChanged(self.at, self._changed(db)))
        groups.save(db, self.groups.values())
        for position, batch in self._rewritten.items():
            provenance.forget_steps(db, position, len(batch.steps))
            if batch.steps:
                groups.rewrite_batch(db, position, batch)
            else:
                groups.drop_batch(db, position)
        for applied in self._added:
            if applied.batch.steps:
                positions.append(groups.add_batch(db, applied.batch, applied.elements))
                group = self.groups[applied.batch.group]
                attribution = self.attribution(group, group.title, group.id)
                provenance.add(db, case.id, applied.touches, attribution, batch=positions[-1])
        for position, applied in self._put_back.items():
            groups.rewrite_batch(db, position, applied.batch)
            # A group that was promoted has left its provenance with that version.
            if not provenance.subjects_of(db, position, 0):
                group = self.groups[applied.batch.group]
                attribution = self.attribution(group, group.title, group.id)
                provenance.add(db, case.id, applied.touches, attribution, batch=position)
        for old, move, note in self._moves:
            change.tell(GroupMoved(self.groups[old.id], move, old.state, note, caller))
        elements = list(dict.fromkeys(self.elements))
        event = DraftEvent(
            revision=self.number,
            kind=self.kind,
            group_id=self.group_id,
            elements=elements[:_ELEMENTS_IN_EVENT],
            element_count=len(elements),
            actor=caller.username,
            agent=caller.agent,
            at=self.at,
        )
        change.publish(
            "revision",
            self.group_id,
            for_assessors=self.kind == "accepted",
            event=event,
            changed=self._keys_by_view(),
        )
        for write in self.also:
            write(change)
        return positions

    def _keys_by_view(self) -> dict[str, list[str] | None]:
        if "working" in self.keys:
            self.keys["working"].update(*(a.keys for a in (*self._added, *self._put_back.values())))
        return {
            view: sorted(keys) if keys is not None and len(keys) <= MOST_KEYS else None
            for view in ("working", "accepted")
            for keys in [self.keys.get(view)]
            if f"{view}_key" in self.columns
        }

    def _changed(self, db: Connection) -> set[str]:
        rejected = [group.id for group in self.groups.values() if group.state == "rejected"]
        withdrawn = {position: len(batch.steps) for position, batch in self._rewritten.items()}
        if rejected:
            withdrawn |= {stored.position: 0 for stored in groups.batches_of(db, rejected)}
        undone = (id for each in withdrawn.items() for id in provenance.subjects_of(db, *each))
        staged = *self._added, *self._put_back.values()
        return {*undone, *(touch.id for applied in staged for touch in applied.touches)}

    def summary(self) -> dict[str, Any]:
        """The fields that every answer to a revising call has."""
        changed = list(self.groups.values())
        told = {"working_revision": self.number, "group_id": self.group_id, "groups": changed}
        return told | {"meanwhile": self.staleness and self.staleness.meanwhile}


async def revise(
    work: Work,
    call: CaseCall[R],
    kind: EventKind,
    decide: Callable[[Revision], Awaitable[R]],
    may: Callable[[Admitted, HeldGroup], None] | None = None,
) -> R:
    """Runs a call that raises the revision. `may` guards the group that it names."""

    def start(db: Connection, by: Admitted) -> Revision:
        revision = Revision(by, work.owner.clock(), kind)
        if isinstance(call, GroupCall):
            assert may
            group = find_group(db, by, call.group_id)
            may(by, group)
            revision.group_id, revision.groups[group.id] = group.id, group
        if isinstance(call, Within) and isinstance(call, Revising):
            revision.staleness = Staleness.of(db, by, call.expected_working_revision, call.within)
        return revision

    def finish(change: CaseChange, _: Admitted) -> R:
        revision.commit(change)
        return answer

    # The case is read first, so its stamp tells at the commit if anything after it was newer.
    revision = await work.read(start, loosely=True)
    staleness, seen = revision.staleness, getattr(call, "expected_working_revision", 0)
    if staleness and staleness.refusal:
        is_narrowed = isinstance(call, GroupDecision) and call.within_group
        if not is_narrowed or staleness.within or seen > revision.by.case.revision:
            source = SnapshotSource.of(work.owner, revision.by.case)
            await staleness.require_fit(source, getattr(call, "operations", None))
        if revision.group_id and revision.group.revision > seen and kind != "staged":
            raise staleness.refusal
    answer = await decide(revision)
    # Adding to a group does not rest on what else is in it. Any other step does.
    if staleness and staleness.refusal and kind != "staged" and revision.has_moved_since(seen):
        raise staleness.refusal
    return await work.commit(finish)
