"""Work on whole documents. Each function is pure, so that a worker process can run it.

Those that make a version yield its argument first, packed, so that the service can unpack that
while they go on. They yield their last before the parsed file is freed, which takes a while.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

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
from casewright_core.status.circumstances import Circumstances
from casewright_materializer.keys import version_key
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.files import Document, Download, Upload

_SIDES = ("accepted", "proposed")


def argument_in(document: Document) -> Argument:
    return sacm.read(document.content(), document.id_map).argument


def _checked(argument: Argument) -> Iterator[list[bytes]]:
    yield checkpoint.pack_argument(argument)
    snapshot = Snapshot.of(argument)
    yield checkpoint.pack_findings(snapshot)


def read(document: Document) -> Iterator[list[bytes]]:
    """Yields the two halves of a checkpoint."""
    reading = sacm.read(document.content(), document.id_map)
    yield from _checked(reading.argument)


def screen(files: Iterable[Upload]) -> None:
    conversion.screen([(file.name, file.content()) for file in files])


def open_files(request: messages.OpenFiles) -> Iterator[Any]:
    """Yields the two halves of a checkpoint, and the reply."""
    opened = conversion.open_files([(f.name, f.content()) for f in request.files], request.name)
    yield from _checked(opened.reading.argument)
    reading, hashed = opened.reading, digest(opened.content)
    if request.files and not opened.converted:
        document = Document(packed=request.files[0].packed, id_map=reading.id_map)
    else:
        document = Document.of(opened.content, id_map=reading.id_map)
    yield messages.Opened(
        key=version_key(request.case_id, 0, hashed, reading.id_map),
        document=document,
        digest=hashed,
        dialect=reading.argument.dialect,
        counters=reading.counters,
        warnings=list(opened.warnings),
        name=opened.name,
        converted=opened.converted,
    )


@dataclass(frozen=True)
class Successor:
    """The file that would follow the accepted one."""

    document: Document
    digest: str
    diff: str
    counters: Counters
    warnings: Sequence[str]


def _successor(
    current: bytes, content: bytes, reading: sacm.Reading, warnings: Sequence[str] = ()
) -> Iterator[Any]:
    yield checkpoint.pack_argument(reading.argument)
    document, diff = Document.of(content, id_map=reading.id_map), _diff(current, content, _SIDES)
    yield Successor(document, digest(content), diff, reading.counters, warnings)


def edit(current: Document, batches: list[Batch]) -> Iterator[Any]:
    """The batches have been applied to that version before."""
    content = current.content()
    written = sacm.write(content, current.id_map, lambda argument: replay(argument, batches))
    yield from _successor(content, written.content, written.reading, written.warnings)


def revert(current: Document, earlier: Document) -> Iterator[Any]:
    content = earlier.content()
    yield from _successor(current.content(), content, sacm.read(content, earlier.id_map))


def revise(
    current: Document, file: Upload, accepted: list[bytes], counters: Counters
) -> Iterator[Any]:
    content, argument = current.content(), checkpoint.unpack_argument(accepted)
    sent, stored = (file.name, file.content()), (content, current.id_map)
    opened = conversion.open_revised(sent, argument, counters, stored)
    yield from _successor(content, opened.content, opened.reading, opened.warnings)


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
    content = svg.export(
        argument_in(request.document), Circumstances(request.now, request.uncleared)
    )
    return Download(name=request.name, content=content, media_type="image/svg+xml")


def _diff(old: bytes, new: bytes, names: tuple[str, str]) -> str:
    return unified_diff(old.decode(encoding_of(old)), new.decode(encoding_of(new)), names)
