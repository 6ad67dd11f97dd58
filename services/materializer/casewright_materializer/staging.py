"""Applying batches to snapshots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from casewright_core.argument.edit import Delta
from casewright_core.argument.records import Element, Link
from casewright_core.conversion.legacy import read_proposal
from casewright_core.conversion.merging import merge
from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.scope import keys_of, require_unreached, require_within
from casewright_core.drafts.steps import Batch
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.changes import changes_in
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_materializer import documents
from casewright_materializer.bulk import in_bulk
from casewright_materializer.evidence import rebase_asking
from casewright_materializer.library import Library
from casewright_wire.bus import Done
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
    made = {"touches": ran.touches, "created": ran.created, "keys": keys_of(delta)}
    return Applied.model_validate(made | {"batch": ran.batch, "elements": unique})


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


def _may_take_long(scope: messages.Scope) -> bool:
    return len(scope.keys) > 25 * _FEW or any(key.startswith("term ") for key in scope.keys)


async def check_scope(library: Library, request: messages.CheckScope) -> Done:
    find = library.accepted if request.view == "accepted" else library.working
    argument, scope = (await find(request.address)).argument, request.scope
    await in_bulk(require_unreached, argument, scope.roots, scope.keys)
    return Done()


async def append(library: Library, request: messages.Append) -> Materialized:
    address, counters, scope = request.address, request.counters, request.scope
    working = await library.working(address)

    def work() -> tuple[Snapshot, Materialized]:
        if scope:
            require_unreached(working.argument, scope.roots, scope.keys)
        snapshot, results = rebase_asking(working, address, request.batches, counters)
        for ran in results:
            if scope:
                require_within(ran, scope.roots, scope.keys)
        findings = snapshot.introduced() if results else []
        result = Materialized(key="", findings=findings, **outcome_of(snapshot, results, counters))
        if request.dry_run:
            changes = [change for ran in results for change in changes_in(ran.delta)]
            result.changes, result.change_count = changes[:MAX_PAGE], len(changes)
        return snapshot, result

    is_quick = _is_quick(request.batches) and not (scope and _may_take_long(scope))
    snapshot, result = work() if is_quick else await in_bulk(work)
    if not request.dry_run:
        stored = [each.batch for each in result.applied]
        result.key = await library.add_revision(address, address.working_key, stored, snapshot)
    return result


async def append_file(library: Library, request: messages.AppendFile) -> Materialized:
    working = await library.working(request.address)
    size = sum(file.size for file in (*request.files, request.base))
    alone = request.model_copy(
        update={"address": messages.AppendFile.model_fields["address"].default}
    )
    changes = await library.workers.run(size, documents.file_changes, alone)
    operations = await in_bulk(merge, changes, working.argument, request.counters)
    if not operations:
        raise Refusal(
            "nothing-to-promote",
            "The file changes nothing that the case does not have already.",
            "Do nothing.",
        )
    batch = Batch.of(request.group, operations, request.author)
    return await append(
        library,
        messages.Append(address=request.address, batches=[batch], counters=request.counters),
    )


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
    delta = Delta(working.argument, draft.argument, () if request.dry_run else draft.ids)
    keys = await in_bulk(keys_of, delta)
    return messages.Replayed(
        key=key, steps=draft.steps, dependencies=draft.dependencies, mends=mends, keys=keys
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
