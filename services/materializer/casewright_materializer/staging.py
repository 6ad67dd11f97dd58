"""Applying batches to snapshots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from casewright_core.argument.records import Element, Link
from casewright_core.conversion.legacy import read_proposal
from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.steps import Batch
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.changes import changes_in
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.snapshots import Applied, Counters, Materialized

_FEW = 20


def applied(ran: AppliedBatch) -> Applied:
    delta, elements = ran.delta, list[str]()
    for id in delta.ids:
        record = delta.after.record(id) or delta.before.record(id)
        if isinstance(record, Link):
            ends = (record.parent, record.child)
            elements += (e for e in ends if e in delta.after.elements or e in delta.before.elements)
        elif isinstance(record, Element):
            elements.append(id)
    unique = list(dict.fromkeys(elements))
    return Applied(batch=ran.batch, touches=ran.touches, created=ran.created, elements=unique)


def outcome_of(
    snapshot: Snapshot, results: Sequence[AppliedBatch], counters: Counters
) -> dict[str, Any]:
    dependencies = snapshot.ledger.dependencies
    return {
        "applied": [applied(ran) for ran in results],
        "counters": results[-1].counters if results else counters,
        "dependencies": {r.batch.group: dependencies.get(r.batch.group, {}) for r in results},
    }


def _is_quick(batches: list[Batch]) -> bool:
    operations = [step.operation for batch in batches for step in batch.steps]
    return len(operations) <= _FEW and not any(each.far_reaching for each in operations)


async def append(library: Library, request: messages.Append) -> Materialized:
    address, counters = request.address, request.counters
    working = await library.working(address)

    def work() -> tuple[Snapshot, Materialized]:
        snapshot, results = working.rebase(request.batches, counters)
        findings = snapshot.introduced() if results else []
        result = Materialized(key="", findings=findings, **outcome_of(snapshot, results, counters))
        if request.dry_run:
            changes = [change for ran in results for change in changes_in(ran.delta)]
            result.changes, result.change_count = changes[:MAX_PAGE], len(changes)
        return snapshot, result

    snapshot, result = work() if _is_quick(request.batches) else await in_bulk(work)
    if not request.dry_run:
        stored = [each.batch for each in result.applied]
        result.key = await library.add_revision(address, address.working_key, stored, snapshot)
    return result


async def rebase(library: Library, request: messages.Rebase) -> Materialized:
    address = request.address
    accepted = await library.accepted(address)
    snapshot, results = await in_bulk(accepted.rebase, request.batches, mode=request.mode)
    stored = [ran.batch for ran in results]
    key = await library.add_revision(address, address.accepted_key, stored, snapshot)
    new = await in_bulk(snapshot.new_findings, from_draft=True) if request.findings_of else []
    findings = [each for each in new if not request.findings_of.isdisjoint(each.groups)]
    return Materialized(key=key, findings=findings, **outcome_of(snapshot, results, {}))


async def revise(library: Library, request: messages.Revise) -> messages.Replayed:
    address, onto, key = request.address, request.onto, ""
    working = await library.working(address)
    accepted = await library.successor(onto) if onto else None
    draft = await in_bulk(working.revised, request.kept, accepted, request.mode)
    if not request.dry_run:
        snapshot = await in_bulk(working.as_revised, draft, accepted)
        key = await library.add_revised(address, request.kept, onto, working, snapshot)
    mends = defaultdict[str, list[str]](list)
    for problem in request.problems:
        for group in working.mending(problem, request.kept):
            mends[group].append(problem.id)
    return messages.Replayed(
        key=key, steps=draft.steps, dependencies=draft.dependencies, mends=mends
    )


async def append_legacy(library: Library, request: messages.AppendLegacy) -> messages.LegacyImport:
    address = request.address
    working = await library.working(address)
    snapshot, result = await in_bulk(_stage_legacy, working, request)
    stored = [each.batch for each in result.applied]
    result.key = await library.add_revision(address, address.working_key, stored, snapshot)
    return result


def _stage_legacy(
    snapshot: Snapshot, request: messages.AppendLegacy
) -> tuple[Snapshot, messages.LegacyImport]:
    counters, results, proposals = request.counters, list[AppliedBatch](), []
    for group, file in request.files.items():
        proposal = read_proposal(file.name, file.content(), snapshot.argument)
        kept, reason = Applied(batch=Batch.of(group, proposal.operations)), proposal.objection
        try:
            # Tried even when objected to, so that it is kept with what it would now overwrite.
            staged, ran = snapshot.stage(kept.batch, counters)
        except Refusal as refusal:
            reason = reason or refusal.detail
        else:
            kept, counters = applied(ran), ran.counters
            if reason is None:
                snapshot = staged
                results.append(ran)
        told = {name: getattr(proposal, name) for name in ("title", "summary", "rationale")}
        proposals.append(messages.LegacyProposal(**told, reason=reason, applied=kept))
    outcome = outcome_of(snapshot, results, counters)
    outcome["counters"] = counters
    return snapshot, messages.LegacyImport(key="", findings=[], proposals=proposals, **outcome)
