"""Working out what the next version would be, and keeping that for the gate."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.approval.evaluation import Result
from casewright_core.approval.plans import LeftOut, Plan, PlanKind, Prospect
from casewright_core.approval.revised_file import require_current
from casewright_core.argument.labels import highest_of
from casewright_core.drafts.groups import ACTIVE, STATES_IN_WORDS, record_of
from casewright_core.drafts.steps import Batch, conflicts_in
from casewright_core.impact import Raised
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_core.status.renewals import with_renewals
from casewright_core.timestamps import written
from casewright_owner.cases import documents, versions
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import find_group
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.drafts.revision import Revision
from casewright_owner.drafts.staging import batch_of
from casewright_owner.drafts.staleness import Staleness
from casewright_owner.evidence import former, judging
from casewright_owner.impact import store as impact
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import Owner, new_id
from casewright_owner.kernel.repeats import Repeat
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans import store as plans
from casewright_owner.plans.checking import replay_on
from casewright_owner.plans.reverting import Reversal, reversal
from casewright_owner.plans.store import Attribution, Pending, PendingEdit
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.bus import Done
from casewright_wire.messages import approvals, commits
from casewright_wire.messages.snapshots import (
    Append,
    ByBatches,
    ByRevert,
    ByRevisedFile,
    Propose,
    Proposed,
)

# How long a proposed file is kept if the gate never comes back to seal it.
_UNSEALED_LIFE = timedelta(hours=1)


@dataclass
class _Planning:
    """The case as it was read, and what is to become of it."""

    by: Admitted
    # For a revert, the version to go back to.
    intent: ByBatches | ByRevisedFile | StoredDocument
    current: StoredDocument
    raised: dict[str, Raised]
    chosen: list[HeldGroup] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    revert_to: int | None = None
    reason: str = ""
    reversal: Reversal = field(default_factory=Reversal)
    # For a revised file: the version that it is said to come from, and each version's changes.
    base_version: int | None = None
    history: dict[int, list[Change]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, db: Connection, by: Admitted, intent: ByBatches | ByRevisedFile | StoredDocument
    ) -> "_Planning":
        return cls(by, intent, versions.document(db, by.case), impact.raised(db, by.case.id))

    @property
    def kind(self) -> PlanKind:
        return "revert" if isinstance(self.intent, StoredDocument) else self.intent.kind


@handles(commits.PreparePlan)
async def prepare_plan(work: Work, call: commits.PreparePlan) -> Prospect:
    selection = call.selection

    def load(db: Connection, by: Admitted) -> _Planning:
        if number := selection.revert_to:
            planning = _Planning.of(db, by, versions.document(db, by.case, number))
            planning.revert_to, planning.reversal = number, reversal(db, by.case, number)
            planning.reason = selection.reason
        elif selection.files:
            if (selection.base_version or 1) > by.case.accepted_version:
                raise versions.no_such_version(by.case, selection.base_version)
            sent = ByRevisedFile(files=selection.files, direction=selection.direction)
            planning = _Planning.of(db, by, sent)
            planning.base_version = selection.base_version
            if selection.base_version != by.case.accepted_version:
                planning.history = plans.changes_by_version(db, by.case.id)
        else:
            chosen = _choose(db, by, selection.groups)
            batches = [each.batch for each in groups.batches_of(db, chosen)]
            planning = _Planning.of(db, by, ByBatches(kind="promotion", batches=batches))
            planning.chosen = list(chosen.values())
        return planning

    planning = await work.read(load)
    return await _keep(work, planning, await _propose(work.owner, planning))


def _choose(db: Connection, by: Admitted, ids: list[str] | None) -> dict[str, HeldGroup]:
    if ids is None:
        ids = list(groups.in_states(db, by.case.id, ["ready"]))
    if not ids:
        raise Refusal("nothing-to-promote", "No group is chosen and ready.")
    chosen = groups.with_needed(db, by.case.id, ids, ACTIVE)
    chosen |= {id: find_group(db, by, id) for id in ids if id not in chosen}
    if unready := [group for group in chosen.values() if group.state != "ready"]:
        sentences = (
            f"The group “{g.title}”{'' if g.id in ids else ', which the others need,'} "
            f"is {STATES_IN_WORDS[g.state]}."
            for g in unready[:10]
        )
        raise Refusal("group-not-ready", " ".join(sentences), groups=[g.id for g in unready])
    return chosen


@handles(commits.PrepareEdit)
async def prepare_edit(work: Work, call: commits.PrepareEdit) -> commits.PreparedEdit:
    edit = call.edit

    def load(db: Connection, by: Admitted) -> tuple[Admitted, Repeat, Staleness] | str:
        # The answer is kept by another call, the one that commits.
        repeat = Repeat.of(by, call, edit.idempotency_key)
        if first_answer := repeat.first_answer(db):
            return first_answer
        seen = edit.expected_working_revision
        return by, repeat, Staleness.of(db, by, seen, edit.within, "accepted")

    loaded = await work.read(load)
    if isinstance(loaded, str):
        return commits.PreparedEdit(repeated=Result.model_validate_json(loaded))
    by, repeat, staleness = loaded
    # What else was approved, such as new problems, was shown for one accepted version.
    if staleness.keys and len(set(edit.granted_approvals)) > 1:
        staleness.keys = None
    await staleness.require_fit(SnapshotSource.of_accepted(work.owner, by.case), edit.operations)
    revision = Revision(by, work.owner.clock(), "accepted")
    group = revision.begin(title=edit.title, rationale=edit.rationale, state="ready")
    batch = batch_of(group, edit.operations)
    if edit.within:
        batch = await _confine(work, by, batch, staleness)
    intent = ByBatches(kind="edit", batches=[batch])
    planning = await work.owner.database.read(lambda db: _Planning.of(db, by, intent))
    planning.chosen = [group]
    proposed = await _propose(work.owner, planning)
    pending = PendingEdit(
        group=group,
        applied=proposed.applied[0],
        revision=None if staleness.refusal else by.case.revision,
        repeat_place=repeat.place,
        request_digest=repeat.request_digest,
    )
    return commits.PreparedEdit(prospect=await _keep(work, planning, proposed, pending))


async def _confine(work: Work, by: Admitted, batch: Batch, staleness: Staleness) -> Batch:
    """Holds an edit to its branches. If others are at work, it also takes the edit's new ids now,
    so that they can go on staging while the next version is made."""
    async with work.owner.turn(by.case.id):
        case = await work.owner.database.read(lambda db: cases.by_id(db, by.case.id))
        if case.accepted_key != by.case.accepted_key:
            raise Raced
        source = SnapshotSource.of_accepted(work.owner, case).with_draft(case.accepted_key)
        trial = Append(batches=[batch], counters=case.counters, dry_run=True, scope=staleness.scope)
        with staleness.explained():
            result = await source.send(trial)
        if staleness.refusal is None:
            return batch

        def take_ids(change: CaseChange, _: Admitted) -> None:
            change.rely_on(case)
            change.update_case(counters=highest_of(case.counters, result.counters))

        if result.counters != case.counters:
            await work.commit(take_ids, guarded=False)
    return result.applied[0].batch


async def _propose(owner: Owner, planning: _Planning) -> Proposed:
    """Makes the next version, and tries the rest of the draft on it."""
    case, chosen = planning.by.case, {group.id for group in planning.chosen}
    source = SnapshotSource.of(owner, case)
    current, given = await planning.current.load(owner), planning.intent
    intent = (
        ByRevert(earlier=await given.load(owner)) if isinstance(given, StoredDocument) else given
    )
    proposed = await source.send(
        Propose(
            current=current,
            version=case.accepted_version + 1,
            now=owner.clock(),
            raised=planning.raised,
            counters=case.counters,
            intent=intent,
        )
    )
    if (proposed.digest, proposed.document.id_map) == (planning.current.digest, current.id_map):
        raise Refusal(
            "nothing-to-promote",
            "The result would be the accepted file exactly as it is.",
            "Reject groups that change nothing." if planning.kind == "promotion" else "Do nothing.",
        )
    if planning.history:
        proposed.warnings += await asyncio.to_thread(
            require_current, proposed.changes, planning.history, planning.base_version
        )
    if planning.kind != "revert":
        await judging.Judge(owner, case.id).require_true_results(proposed.changes)
    given_up = await owner.database.read(lambda db: former.recall(db, case.id, proposed.changes))
    proposed.lifted_doubts = with_renewals(proposed.lifted_doubts, proposed.changes, given_up)
    # As the draft is by now. A busy one may have moved on so far that the old one is forgotten.
    now = await owner.database.read(lambda db: cases.by_id(db, case.id))
    if now.accepted_key != case.accepted_key:
        raise Raced
    promoted = chosen if planning.kind == "promotion" else ()
    try:
        replayed = await replay_on(
            SnapshotSource.of(owner, now),
            proposed.key,
            proposed.document,
            promoted=promoted,
            dry_run=True,
            findings=proposed.findings,
        )
    except Refusal as refusal:
        # Someone may have been given one of this version's new ids while it was being made.
        is_taken = any(each.expected == "absent" for each in conflicts_in(refusal))
        if is_taken and now.counters != case.counters:
            raise Raced from None
        raise
    if mends := replayed.mends:
        found = await owner.database.read(lambda db: groups.in_states(db, case.id, ACTIVE, mends))
        planning.left_out = [
            LeftOut(
                group_id=id, title=g.title, author=g.author, state=g.state, finding_ids=mends[id]
            )
            for id, g in found.items()
        ]
    return proposed


async def _keep(
    work: Work,
    planning: _Planning,
    proposed: Proposed,
    edit: PendingEdit | None = None,
) -> Prospect:
    case, batches = planning.by.case, [applied.batch for applied in proposed.applied]
    prospect = Prospect(
        id=new_id("plan"),
        kind=planning.kind,
        revert_to=planning.revert_to,
        reason=planning.reason,
        left_out=planning.left_out,
        case_id=case.id,
        accepted_version=case.accepted_version,
        project_state_digest=planning.current.digest,
        result_digest=proposed.digest,
        groups=[group.id for group in planning.chosen],
        undone_groups=[group.id for group in planning.reversal.undone],
        reinstated_groups=[group.id for group in planning.reversal.reinstated],
        group_digests={group.id: record_of(group, batches).digest() for group in planning.chosen},
        changes=proposed.changes,
        diff=proposed.diff,
        findings=proposed.findings,
        warnings=proposed.warnings,
        suspects=proposed.suspects,
        suspect_count=proposed.suspect_count,
        status_changes=proposed.status_changes,
        status_change_count=proposed.status_change_count,
        lifted_doubts=proposed.lifted_doubts,
        holds_until=proposed.holds_until,
    )
    caller = planning.by.caller
    pending = Pending(
        key=proposed.key,
        dialect=proposed.dialect,
        counters=proposed.counters,
        planner=Attribution(author=caller.username, agent=caller.agent, source=caller.source),
        touches=proposed.touches,
        consequences=proposed.consequences,
        edit=edit,
    )
    name = f"plan {prospect.id}"
    document = await documents.keep(
        work.owner, proposed.document, proposed.digest, name, planning.current
    )

    def decide(change: CaseChange, by: Admitted) -> None:
        if planning.kind == "revised_file":
            # Its new ids are taken now, so that nothing staged before the approval gets them too.
            issued, before = by.case.counters, case.counters
            taken = (prefix for prefix, n in proposed.counters.items() if n > before.get(prefix, 0))
            if any(issued.get(prefix, 0) != before.get(prefix, 0) for prefix in taken):
                raise Raced
            change.rely_on(by.case)
            change.update_case(counters=highest_of(issued, proposed.counters))
        until = written(change.now + _UNSEALED_LIFE)
        plans.add(change.db, case.id, prospect.id, pending, document, until)

    # Or a busy draft would starve its approver.
    await work.commit(decide, guarded=False)
    return prospect


@handles(commits.StorePlan, counted=False)
async def store_plan(work: Work, call: commits.StorePlan) -> Done:
    await work.commit(
        lambda change, _: plans.seal(change.db, call.case_id, call.plan), guarded=False
    )
    return Done()


@handles(approvals.GetPlan)
async def get_plan(work: Work, call: approvals.GetPlan) -> Plan:
    return await work.read(lambda db, by: plans.get(db, by.case.id, call.plan_id).plan)
