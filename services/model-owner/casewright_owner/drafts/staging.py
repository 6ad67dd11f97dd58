"""Putting operations into the draft."""

from typing import Any

from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_owner.drafts import undone
from casewright_owner.drafts.authorship import require_authorship, require_stewardship
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staleness import Staleness
from casewright_owner.kernel.owner import Owner, new_id
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import drafts
from casewright_wire.messages.snapshots import Append, AppendLegacy, Materialized

_MAX_PROPOSALS = 1_000


def batch_of(group: HeldGroup | None, operations: list[Any]) -> Batch:
    """With no group, for a dry run."""
    if not operations:
        raise Refusal("invalid-request", "`operations` is empty.")
    parsed = parse_operations(operations)
    if group is None:
        return Batch.of("dry-run", parsed)
    is_written = group.source in ("human", "mcp", "automation")
    return Batch.of(group.id, parsed, (group.token_id or group.author) if is_written else "")


async def append(
    owner: Owner, revision: Revision, batches: list[Batch], source: SnapshotSource | None = None
) -> drafts.Staged:
    case, staleness = revision.by.case, revision.staleness or Staleness("working", None)
    request = Append(batches=batches, counters=case.counters, scope=staleness.scope)
    with staleness.explained():
        result = await (source or SnapshotSource.of(owner, case)).send(request)
    if revision.by.caller.is_person and revision.kind != "restored":
        revision.also.append(undone.forget)
    return staged(revision, result)


def staged(revision: Revision, result: Materialized) -> drafts.Staged:
    revision.adopt(result)
    for applied in result.applied:
        revision.add(applied)
    return drafts.Staged(
        **revision.summary(),
        created={ref: id for applied in result.applied for ref, id in applied.created.items()},
        ids=[step.pins.get("id") for applied in result.applied for step in applied.batch.steps],
        findings=result.findings,
    )


@handles(drafts.BeginGroup, in_turn=True)
async def begin_group(work: Work, call: drafts.BeginGroup) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        group = revision.begin(title=call.title, summary=call.summary, rationale=call.rationale)
        revision.group_id = group.id
        if not call.operations:
            return drafts.Staged(**revision.summary())
        return await append(work.owner, revision, [batch_of(group, call.operations)])

    return await revise(work, call, "begun", decide)


@handles(drafts.StageOperations, in_turn=True)
async def stage_operations(work: Work, call: drafts.StageOperations) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        revision.move(revision.group, "change")
        return await append(work.owner, revision, [batch_of(revision.group, call.operations)])

    return await revise(work, call, "staged", decide, require_authorship)


@handles(drafts.SubmitGroup, in_turn=True)
async def submit_group(work: Work, call: drafts.SubmitGroup) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        if described := call.model_dump(include={"title", "rationale"}, exclude_none=True):
            require_authorship(revision.by, revision.group)
        revision.move(revision.group, "submit", **described)
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "submitted", decide, require_stewardship)


@handles(drafts.ReopenGroup, in_turn=True)
async def reopen_group(work: Work, call: drafts.ReopenGroup) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        revision.move(revision.group, "reopen")
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "reopened", decide, require_stewardship)


@handles(drafts.RequestChanges, in_turn=True)
async def request_changes(work: Work, call: drafts.RequestChanges) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        revision.move(revision.group, "request-changes", call.note)
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "changes-requested", decide, require_stewardship)


@handles(drafts.ImportProposals, in_turn=True)
async def import_proposals(work: Work, call: drafts.ImportProposals) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        if not 0 < len(call.files) <= _MAX_PROPOSALS:
            raise Refusal("invalid-request", f"Send from 1 to {_MAX_PROPOSALS:,} files.")
        case, files = revision.by.case, {new_id("grp"): file for file in call.files}
        result = await SnapshotSource.of(work.owner, case).send(
            AppendLegacy(files=files, counters=case.counters)
        )
        for id, proposal in zip(files, result.proposals, strict=True):
            state = "needs_attention" if proposal.reason else "ready"
            told = proposal.model_dump(include={"title", "summary", "rationale", "reason"})
            revision.begin(id=id, source="legacy_proposal", state=state, **told)
            revision.add(proposal.applied)
            revision.group_id = id if len(files) == 1 else None
        revision.adopt(result)
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "imported", decide)


@handles(drafts.CheckOperations)
async def check_operations(work: Work, call: drafts.CheckOperations) -> drafts.DryRun:
    case = (await work.admit()).case
    batches = [batch_of(None, call.operations)]
    source = SnapshotSource.of(work.owner, case)
    if call.view == "accepted":
        source = source.with_draft(case.accepted_key)
    result = await source.send(Append(batches=batches, counters=case.counters, dry_run=True))
    return drafts.DryRun(
        view=call.view,
        working_revision=case.revision,
        created=result.applied[0].created,
        changes=result.changes,
        change_count=result.change_count,
        findings=result.findings,
    )
