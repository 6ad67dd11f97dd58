"""Applying batches to snapshots."""

from collections.abc import Sequence
from typing import Any

from casewright_core.argument.records import Element, Link
from casewright_core.conversion.legacy import read_proposal
from casewright_core.drafts.interpreter import Ran
from casewright_core.drafts.steps import Batch
from casewright_core.queries.changes import changes_in
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.snapshots import Applied, Counters, Materialized

_LARGE = 50


def applied(ran: Ran) -> Applied:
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


def outcome_of(snapshot: Snapshot, results: Sequence[Ran], counters: Counters) -> dict[str, Any]:
    dependencies = snapshot.ledger.dependencies
    return {
        "applied": [applied(ran) for ran in results],
        "counters": results[-1].counters if results else counters,
        "dependencies": {r.batch.group: dependencies.get(r.batch.group, {}) for r in results},
    }


async def append(library: Library, request: messages.Append) -> Materialized:
    basis, batches, counters = request.basis, request.batches, request.counters
    working = await library.working(basis)
    if sum(len(batch.steps) for batch in batches) > _LARGE:
        snapshot, results = await in_bulk(lambda: working.rebase(batches, counters))
    else:
        snapshot, results = working.rebase(batches, counters)
    outcome = outcome_of(snapshot, results, counters)
    findings = snapshot.introduced() if results else []
    if request.dry_run:
        changes = [change for ran in results for change in changes_in(ran.delta)]
        return Materialized(key="", findings=findings, changes=changes, **outcome)
    stored = [ran.batch for ran in results]
    key = await library.add_revision(basis, basis.working_key, stored, snapshot)
    return Materialized(key=key, findings=findings, **outcome)


async def rebase(library: Library, request: messages.Rebase) -> Materialized:
    basis = request.basis
    accepted = await library.accepted(basis)
    snapshot, results = await in_bulk(
        lambda: accepted.rebase(request.batches, refresh=request.refresh)
    )
    stored = [ran.batch for ran in results]
    key = await library.add_revision(basis, basis.accepted_key, stored, snapshot)
    return Materialized(key=key, findings=[], **outcome_of(snapshot, results, {}))


async def append_legacy(library: Library, request: messages.AppendLegacy) -> messages.LegacyImport:
    basis, counters = request.basis, request.counters
    snapshot = await library.working(basis)
    results: list[Ran] = []
    proposals = []
    for group, file in request.files.items():
        proposal = read_proposal(file.name, file.content, snapshot.argument)
        batch, reason, ran = Batch.of(group, proposal.operations), proposal.objection, None
        if reason is None:
            try:
                snapshot, ran = snapshot.stage(batch, counters)
                results.append(ran)
                counters = ran.counters
            except Refusal as refusal:
                reason = refusal.detail
        proposals.append(
            messages.LegacyProposal(
                title=proposal.title,
                summary=proposal.summary,
                rationale=proposal.rationale,
                reason=reason,
                applied=applied(ran) if ran else Applied(batch=batch),
            )
        )
    stored = [ran.batch for ran in results]
    key = await library.add_revision(basis, basis.working_key, stored, snapshot)
    outcome = outcome_of(snapshot, results, counters)
    return messages.LegacyImport(key=key, findings=[], proposals=proposals, **outcome)
