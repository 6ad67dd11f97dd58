"""Working out what the next version would be, and keeping that for the gate."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection

from casewright_core.approval.evaluation import Result
from casewright_core.approval.plans import Plan, PlanKind, Prospect
from casewright_core.approval.revised_file import require_current
from casewright_core.argument.labels import highest_of
from casewright_core.drafts.groups import ACTIVE, closure, record_of
from casewright_core.impact import Raised
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.access import Admitted, find_group
from casewright_owner.drafting.adding import batch_of
from casewright_owner.drafting.repeats import Repeat, require_revision
from casewright_owner.drafting.revision import Revision
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.promoting.reverting import Reversal, reversal
from casewright_owner.promoting.standing import replay_on
from casewright_owner.store import cases, groups, impact, plans
from casewright_owner.store.database import Raced
from casewright_owner.store.groups import HeldGroup, StoredBatch
from casewright_owner.store.plans import Attribution, Pending, PendingEdit
from casewright_wire.bus import Done
from casewright_wire.messages import approvals, commits
from casewright_wire.messages.files import Document
from casewright_wire.messages.snapshots import Propose, Proposed

# How long a proposed file is kept if the gate never comes back to seal it.
_UNSEALED_LIFE = timedelta(hours=1)


@dataclass
class _Intent:
    by: Admitted
    kind: PlanKind
    current: Document
    current_digest: str
    draft: list[StoredBatch]
    raised: dict[str, Raised]
    chosen: list[HeldGroup] = field(default_factory=list)
    # The fields of Propose that say what is to change.
    change: dict[str, Any] = field(default_factory=dict)
    revert_to: int | None = None
    reversal: Reversal = field(default_factory=Reversal)
    # For a revised file: the version that it is said to come from, and each version's changes.
    base_version: int | None = None
    history: dict[int, list[Change]] = field(default_factory=dict)

    @classmethod
    def of(cls, db: Connection, by: Admitted, kind: PlanKind) -> "_Intent":
        draft, raised = groups.active_batches(db, by.case.id), impact.raised(db, by.case.id)
        current = cases.document(db, by.case)
        return cls(by, kind, current, current.digest(), draft, raised)


async def prepare_plan(owner: Owner, call: commits.PreparePlan) -> Prospect:
    selection = call.selection

    def load(db: Connection, by: Admitted) -> _Intent:
        if selection.revert_to:
            intent = _Intent.of(db, by, "revert")
            intent.change["earlier"] = cases.document(db, by.case, selection.revert_to)
            intent.revert_to = selection.revert_to
            intent.reversal = reversal(db, by.case, selection.revert_to)
        elif selection.file:
            intent = _Intent.of(db, by, "revised_file")
            intent.change["revised"] = selection.file
            intent.base_version = selection.base_version
            if (selection.base_version or 1) > by.case.accepted_version:
                raise cases.no_such_version(by.case, selection.base_version)
            if selection.base_version != by.case.accepted_version:
                intent.history = cases.changes_by_version(db, by.case)
        else:
            chosen = _choose(db, by, selection.groups)
            intent = _Intent.of(db, by, "promotion")
            intent.chosen = list(chosen.values())
            intent.change["from_draft"] = True
            intent.change["batches"] = [b.batch for b in intent.draft if b.group_id in chosen]
        return intent

    intent = await owner.read(call, load)
    return await _keep(owner, call, intent, await _propose(owner, intent))


def _choose(db: Connection, by: Admitted, ids: list[str] | None) -> dict[str, HeldGroup]:
    known = groups.in_states(db, by.case.id, ACTIVE)
    if ids is None:
        ids = [group.id for group in known.values() if group.state == "ready"]
    known |= {id: find_group(db, by, id) for id in ids if id not in known}
    if not ids:
        raise Refusal("nothing-to-promote", "No group is chosen and ready.")
    chosen = {id: known[id] for id in closure(ids, known)}
    if unready := [group for group in chosen.values() if group.state != "ready"]:
        sentences = (
            f"Group {g.id} ({g.title}){'' if g.id in ids else ', which the others need,'} "
            f"is {g.state}."
            for g in unready[:10]
        )
        raise Refusal("group-not-ready", " ".join(sentences), groups=[g.id for g in unready])
    return chosen


async def prepare_edit(owner: Owner, call: commits.PrepareEdit) -> commits.PreparedEdit:
    edit = call.edit

    def load(db: Connection, by: Admitted) -> tuple[_Intent, Repeat] | str:
        repeat = Repeat.of(by, call, edit.idempotency_key)
        if first_answer := repeat.first_answer(db):
            return first_answer
        require_revision(db, by.case, edit.expected_working_revision)
        return _Intent.of(db, by, "edit"), repeat

    loaded = await owner.read(call, load)
    if isinstance(loaded, str):
        return commits.PreparedEdit(repeated=Result.model_validate_json(loaded))
    intent, repeat = loaded
    revision = Revision(intent.by, owner.clock(), "accepted")
    group = revision.begin(title=edit.title, rationale=edit.rationale, state="ready")
    intent.chosen = [group]
    intent.change["batches"] = [batch_of(group.id, edit.operations)]
    proposed = await _propose(owner, intent)
    pending = PendingEdit(
        group=group,
        applied=proposed.applied[0],
        revision=intent.by.case.revision,
        repeat_place=repeat.place,
        request_digest=repeat.request_digest,
    )
    return commits.PreparedEdit(prospect=await _keep(owner, call, intent, proposed, pending))


async def _propose(owner: Owner, intent: _Intent) -> Proposed:
    """Makes the next version, and tries the rest of the draft on it."""
    case, chosen = intent.by.case, {group.id for group in intent.chosen}
    ground = Ground.of(case)
    when = {"version": case.accepted_version + 1, "now": owner.clock(), "raised": intent.raised}
    proposed = await owner.materialize(
        ground, Propose, current=intent.current, counters=case.counters, **when, **intent.change
    )
    if (proposed.digest, proposed.document.id_map) == (
        intent.current_digest,
        intent.current.id_map,
    ):
        raise Refusal(
            "nothing-to-promote",
            "The result would be the accepted file exactly as it is.",
            "Reject groups that change nothing." if intent.kind == "promotion" else "Do nothing.",
        )
    if intent.history:
        await asyncio.to_thread(
            require_current, proposed.changes, intent.history, intent.base_version
        )
    result = ground.with_accepted(proposed.key, lambda _: proposed.document)
    remainder = [stored for stored in intent.draft if stored.group_id not in chosen]
    await replay_on(owner, result, remainder, intent.kind)
    return proposed


async def _keep(
    owner: Owner,
    call: commits.FromGate[Any],
    intent: _Intent,
    proposed: Proposed,
    edit: PendingEdit | None = None,
) -> Prospect:
    case, batches = intent.by.case, [applied.batch for applied in proposed.applied]
    prospect = Prospect(
        id=new_id("plan"),
        kind=intent.kind,
        revert_to=intent.revert_to,
        case_id=case.id,
        accepted_version=case.accepted_version,
        project_state_digest=intent.current_digest,
        result_digest=proposed.digest,
        groups=[group.id for group in intent.chosen],
        undone_groups=[group.id for group in intent.reversal.undone],
        reinstated_groups=[group.id for group in intent.reversal.reinstated],
        group_digests={group.id: record_of(group, batches).digest() for group in intent.chosen},
        changes=proposed.changes,
        diff=proposed.diff,
        findings=proposed.findings,
        warnings=proposed.warnings,
        suspects=proposed.suspects,
        suspect_count=proposed.suspect_count,
        status_changes=proposed.status_changes,
        status_change_count=proposed.status_change_count,
        lifted_doubts=proposed.lifted_doubts,
    )
    caller = intent.by.caller
    pending = Pending(
        key=proposed.key,
        id_map=proposed.document.id_map,
        dialect=proposed.dialect,
        counters=proposed.counters,
        planner=Attribution(author=caller.username, agent=caller.agent, source=caller.source),
        touches=proposed.touches,
        consequences=proposed.consequences,
        edit=edit,
    )

    def work(db: Connection, by: Admitted) -> None:
        if intent.kind == "revised_file":
            # Its new ids are taken now, so that nothing staged before the approval gets them too.
            issued, before = by.case.counters, case.counters
            taken = (prefix for prefix, n in proposed.counters.items() if n > before.get(prefix, 0))
            if any(issued.get(prefix, 0) != before.get(prefix, 0) for prefix in taken):
                raise Raced
            cases.advance(db, by.case, counters=highest_of(issued, proposed.counters))
        until = written(owner.clock() + _UNSEALED_LIFE)
        plans.add(db, case.id, prospect.id, pending, proposed.document.packed, owner.now(), until)

    await owner.write(call, work)
    return prospect


async def store_plan(owner: Owner, call: commits.StorePlan) -> Done:
    await owner.write(call, lambda db, by: plans.seal(db, by.case.id, call.plan))
    return Done()


async def get_plan(owner: Owner, call: approvals.GetPlan) -> Plan:
    return await owner.read(call, lambda db, by: plans.get(db, by.case.id, call.plan_id).plan)
