"""Whole documents: opening them, writing the next one, and comparing two."""

from dataclasses import dataclass, field

from casewright_core import conversion, sacm
from casewright_core.approval.filediff import unified_diff
from casewright_core.argument.edit import Delta, compare
from casewright_core.checks import Finding
from casewright_core.diagram import svg
from casewright_core.drafts.interpreter import Ran
from casewright_core.drafts.touches import touches
from casewright_core.queries.changes import changes_in
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import encoding_of
from casewright_core.snapshot import Snapshot
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_materializer.staging import applied
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.approvals import Comparison
from casewright_wire.messages.calls import Download
from casewright_wire.messages.snapshots import Document


async def open_files(library: Library, request: messages.OpenFiles) -> messages.Opened:
    files = [(file.name, file.content) for file in request.files]
    opened = await in_bulk(lambda: conversion.open_files(files, request.name))
    reading = opened.reading
    snapshot = await in_bulk(lambda: Snapshot.of(reading.argument))
    document = Document(content=opened.content, id_map=reading.id_map)
    return messages.Opened(
        key=await library.add_version(request.case_id, 0, document, snapshot),
        document=document,
        dialect=reading.argument.dialect,
        counters=reading.counters,
        warnings=list(opened.warnings),
        name=opened.name,
        converted=opened.converted,
    )


@dataclass
class _Next:
    content: bytes
    reading: sacm.Reading
    snapshot: Snapshot
    delta: Delta
    changes: list[Change]
    findings: list[Finding]
    warnings: tuple[str, ...]
    results: list[Ran] = field(default_factory=list)


async def propose(library: Library, request: messages.Propose) -> messages.Proposed:
    basis, current = request.basis, request.current
    accepted = await library.accepted(basis.model_copy(update={"document": current}))
    make = _replaced if request.earlier or request.revised else _edited
    made = await in_bulk(lambda: make(accepted, request))
    document = Document(content=made.content, id_map=made.reading.id_map)
    return messages.Proposed(
        key=await library.add_version(basis.case_id, basis.next_revision, document, made.snapshot),
        document=document,
        dialect=made.reading.argument.dialect,
        counters=made.reading.counters,
        warnings=list(made.warnings),
        changes=made.changes,
        diff=await in_bulk(lambda: _diff(current, document, ("accepted", "proposed"))),
        findings=made.findings,
        applied=[applied(ran) for ran in made.results],
        touches=[] if made.results else list(touches(0, None, made.delta)),
    )


def _edited(accepted: Snapshot, request: messages.Propose) -> _Next:
    prospective, results = accepted.rebase(request.batches, request.counters)
    written = sacm.write(request.current.content, request.current.id_map, prospective.delta)
    counters = results[-1].counters if results else request.counters
    reading = sacm.read(written.content, written.id_map, counters)
    if wrong := sacm.differences(prospective.argument, reading.argument):
        raise Refusal(
            "internal-error",
            f"The saved file would not say what was staged, so no plan is made: {wrong[0]}",
            "Tell the operator. Nothing was changed.",
        )
    return _Next(
        written.content,
        reading,
        Snapshot.of(reading.argument),
        prospective.delta,
        changes_in(prospective.delta, prospective.ledger.touched),
        list(prospective.checked.findings(accepted.checked, new=True)),
        tuple(written.warnings),
        results,
    )


def _replaced(accepted: Snapshot, request: messages.Propose) -> _Next:
    if file := request.revised:
        sent = (file.name, file.content)
        stored = (request.current.content, request.current.id_map)
        opened = conversion.open_revised(sent, accepted.argument, request.counters, stored)
        content, reading, warnings = opened.content, opened.reading, opened.warnings
    else:
        assert request.earlier
        content, warnings = request.earlier.content, ()
        reading = sacm.read(content, request.earlier.id_map)
    snapshot, delta = Snapshot.of(reading.argument), compare(accepted.argument, reading.argument)
    findings = list(snapshot.checked.findings(accepted.checked, new=True))
    return _Next(content, reading, snapshot, delta, changes_in(delta), findings, warnings)


async def compare_versions(_: Library, request: messages.Compare) -> Comparison:
    def work() -> Comparison:
        old, new = (sacm.read(d.content, d.id_map).argument for d in request.documents)
        names = f"version-{request.from_version}", f"version-{request.to_version}"
        return Comparison(
            from_version=request.from_version,
            to_version=request.to_version,
            changes=changes_in(compare(old, new)),
            diff=_diff(*request.documents, names),
        )

    return await in_bulk(work)


async def standardise(_: Library, request: messages.Standardise) -> Download:
    document = request.document
    standard = await in_bulk(lambda: conversion.standardise(document.content, document.id_map))
    return Download(
        name=request.name,
        content=standard.content,
        media_type="application/xml",
        losses=list(standard.losses),
    )


async def draw(_: Library, request: messages.Draw) -> Download:
    content, id_map = request.document.content, request.document.id_map
    drawn = await in_bulk(lambda: svg.export(sacm.read(content, id_map).argument))
    return Download(name=request.name, content=drawn, media_type="image/svg+xml")


def _diff(old: Document, new: Document, names: tuple[str, str]) -> str:
    before, after = (each.content.decode(encoding_of(each.content)) for each in (old, new))
    return unified_diff(before, after, names)
