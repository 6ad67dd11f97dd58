"""Work on whole documents. Each function is pure, so that a worker process can run it.

An argument or a snapshot comes and goes as the parts of its checkpoint.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from casewright_core import checkpoint, conversion, sacm
from casewright_core.approval.filediff import unified_diff
from casewright_core.argument.edit import compare
from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import Counters
from casewright_core.diagram import svg
from casewright_core.digests import digest
from casewright_core.drafts.interpreter import replay
from casewright_core.drafts.steps import Batch
from casewright_core.queries.changes import changes_in
from casewright_core.queries.views import Comparison
from casewright_core.sacm.parsing import encoding_of
from casewright_core.snapshot import Snapshot
from casewright_materializer.keys import version_key
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.files import Document, Download, Upload

Parts = list[bytes]


def argument_in(document: Document) -> Argument:
    return sacm.read(document.content(), document.id_map).argument


def read(document: Document) -> Parts:
    return checkpoint.pack(Snapshot.of(argument_in(document)))


def screen(files: Iterable[Upload]) -> None:
    conversion.screen([(file.name, file.content()) for file in files])


def open_files(request: messages.OpenFiles) -> tuple[messages.Opened, Parts]:
    opened = conversion.open_files([(f.name, f.content()) for f in request.files], request.name)
    reading, hashed = opened.reading, digest(opened.content)
    if request.files and not opened.converted:
        document = Document(packed=request.files[0].packed, id_map=reading.id_map)
    else:
        document = Document.of(opened.content, id_map=reading.id_map)
    reply = messages.Opened(
        key=version_key(request.case_id, 0, hashed, reading.id_map),
        document=document,
        digest=hashed,
        dialect=reading.argument.dialect,
        counters=reading.counters,
        warnings=list(opened.warnings),
        name=opened.name,
        converted=opened.converted,
    )
    return reply, checkpoint.pack(Snapshot.of(reading.argument))


@dataclass(frozen=True)
class Successor:
    """The file that would follow the accepted one, and the argument that it reads as."""

    document: Document
    digest: str
    diff: str
    counters: Counters
    warnings: Sequence[str]
    argument: Parts

    @classmethod
    def of(
        cls, current: bytes, content: bytes, reading: sacm.Reading, warnings: Sequence[str] = ()
    ) -> "Successor":
        return cls(
            Document.of(content, id_map=reading.id_map),
            digest(content),
            _diff(current, content, ("accepted", "proposed")),
            reading.counters,
            warnings,
            checkpoint.pack_argument(reading.argument),
        )


def edit(current: Document, batches: list[Batch]) -> Successor:
    """The batches have been applied to that version before."""
    content = current.content()
    written = sacm.write(content, current.id_map, lambda argument: replay(argument, batches))
    return Successor.of(content, written.content, written.reading, written.warnings)


def revert(current: Document, earlier: Document) -> Successor:
    content = earlier.content()
    return Successor.of(current.content(), content, sacm.read(content, earlier.id_map))


def revise(current: Document, file: Upload, accepted: Parts, counters: Counters) -> Successor:
    content, argument = current.content(), checkpoint.unpack_argument(accepted)
    sent, stored = (file.name, file.content()), (content, current.id_map)
    opened = conversion.open_revised(sent, argument, counters, stored)
    return Successor.of(content, opened.content, opened.reading, opened.warnings)


def compare_versions(request: messages.Compare) -> Comparison:
    old, new = request.documents
    names = f"version-{request.from_version}", f"version-{request.to_version}"
    return Comparison(
        from_version=request.from_version,
        to_version=request.to_version,
        changes=changes_in(compare(argument_in(old), argument_in(new))),
        diff=_diff(old.content(), new.content(), names),
    )


def standardise(request: messages.Standardise) -> Download:
    standard = conversion.standardise(request.document.content(), request.document.id_map)
    return Download(
        name=request.name,
        content=standard.content,
        media_type="application/xml",
        losses=list(standard.losses),
    )


def draw(request: messages.Draw) -> Download:
    content = svg.export(argument_in(request.document))
    return Download(name=request.name, content=content, media_type="image/svg+xml")


def _diff(old: bytes, new: bytes, names: tuple[str, str]) -> str:
    return unified_diff(old.decode(encoding_of(old)), new.decode(encoding_of(new)), names)
