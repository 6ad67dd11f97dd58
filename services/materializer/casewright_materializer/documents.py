"""Work on whole documents. Each function is pure, so that a worker process can run it."""

from dataclasses import dataclass, field

from casewright_core import conversion, impact, sacm
from casewright_core.approval.filediff import unified_diff
from casewright_core.argument.edit import Delta, compare
from casewright_core.checks import Finding
from casewright_core.diagram import svg
from casewright_core.drafts.interpreter import Ran
from casewright_core.drafts.steps import Touch
from casewright_core.drafts.touches import touches
from casewright_core.queries.changes import changes_in
from casewright_core.queries.views import Change, Comparison
from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import encoding_of
from casewright_core.snapshot import Snapshot
from casewright_materializer.checkpoints import Checkpoint
from casewright_materializer.keys import version_key
from casewright_materializer.staging import applied
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.calls import Download
from casewright_wire.messages.snapshots import Document

_SUSPECTS_SHOWN = 200


def open_files(request: messages.OpenFiles) -> tuple[messages.Opened, Checkpoint]:
    files = [(file.name, file.content) for file in request.files]
    opened = conversion.open_files(files, request.name)
    reading = opened.reading
    document = Document(content=opened.content, id_map=reading.id_map)
    reply = messages.Opened(
        key=version_key(request.case_id, 0, document),
        document=document,
        dialect=reading.argument.dialect,
        counters=reading.counters,
        warnings=list(opened.warnings),
        name=opened.name,
        converted=opened.converted,
    )
    return reply, Checkpoint(Snapshot.of(reading.argument))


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


def propose(
    request: messages.Propose, accepted: Checkpoint
) -> tuple[messages.Proposed, Checkpoint]:
    make = _replaced if request.earlier or request.revised else _edited
    made = make(accepted.snapshot(), request)
    document = Document(content=made.content, id_map=made.reading.id_map)
    # On the result as it was read back, which alone knows the order of the new file.
    delta = Delta(made.delta.before, made.snapshot.argument, made.delta.ids)
    consequences, suspects = impact.consequences(
        delta, request.version, request.now, request.raised
    )
    reply = messages.Proposed(
        key=version_key(request.basis.case_id, request.basis.next_revision, document),
        document=document,
        dialect=made.reading.argument.dialect,
        counters=made.reading.counters,
        warnings=list(made.warnings),
        changes=made.changes,
        diff=_diff(request.current, document, ("accepted", "proposed")),
        findings=made.findings,
        applied=[applied(ran) for ran in made.results],
        touches=[] if made.results else _touches(made.delta, restoring=bool(request.earlier)),
        consequences=consequences,
        suspects=[each.suspect() for each in suspects[:_SUSPECTS_SHOWN]],
        suspect_count=len(suspects),
    )
    return reply, Checkpoint(made.snapshot)


def _touches(delta: Delta, *, restoring: bool) -> list[Touch]:
    found = list(touches(0, None, delta))
    for touch in found:
        if restoring and touch.action == "created":
            touch.action = "restored"
    return found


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
        prospective.new_findings(from_draft=request.from_draft),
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
    findings = accepted.replaced_by(delta).new_findings(from_draft=False)
    return _Next(content, reading, snapshot, delta, changes_in(delta), findings, warnings)


def compare_versions(request: messages.Compare) -> Comparison:
    old, new = (sacm.read(each.content, each.id_map).argument for each in request.documents)
    names = f"version-{request.from_version}", f"version-{request.to_version}"
    return Comparison(
        from_version=request.from_version,
        to_version=request.to_version,
        changes=changes_in(compare(old, new)),
        diff=_diff(*request.documents, names),
    )


def standardise(request: messages.Standardise) -> Download:
    standard = conversion.standardise(request.document.content, request.document.id_map)
    return Download(
        name=request.name,
        content=standard.content,
        media_type="application/xml",
        losses=list(standard.losses),
    )


def draw(request: messages.Draw) -> Download:
    argument = sacm.read(request.document.content, request.document.id_map).argument
    return Download(name=request.name, content=svg.export(argument), media_type="image/svg+xml")


def _diff(old: Document, new: Document, names: tuple[str, str]) -> str:
    before, after = (each.content.decode(encoding_of(each.content)) for each in (old, new))
    return unified_diff(before, after, names)
