"""Requests about whole documents: each is handed to a worker, and a new version is kept."""

from casewright_core.conversion import screen
from casewright_core.queries.views import Comparison
from casewright_materializer import documents
from casewright_materializer.bulk import in_bulk
from casewright_materializer.checkpoints import Checkpoint
from casewright_materializer.library import Library
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.calls import Download, Upload


async def _screen(files: list[Upload]) -> None:
    """Before waiting for a worker, so that what is past the limits is refused quickly."""
    await in_bulk(lambda: screen([(file.name, file.content) for file in files]))


async def open_files(library: Library, request: messages.OpenFiles) -> messages.Opened:
    await _screen(request.files)
    size = sum(len(file.content) for file in request.files)
    opened, checkpoint = await library.workers.run(size, documents.open_files, request)
    await library.add_version(opened.key, checkpoint)
    return opened


async def propose(library: Library, request: messages.Propose) -> messages.Proposed:
    await _screen([request.revised] if request.revised else [])
    accepted = await library.accepted(
        request.basis.model_copy(update={"document": request.current})
    )
    size = sum(len(f.content) for f in (request.current, request.earlier, request.revised) if f)
    proposed, checkpoint = await library.workers.run(
        size, documents.propose, request, Checkpoint(accepted)
    )
    await library.add_version(proposed.key, checkpoint)
    return proposed


async def compare_versions(library: Library, request: messages.Compare) -> Comparison:
    size = sum(len(each.content) for each in request.documents)
    return await library.workers.run(size, documents.compare_versions, request)


async def standardise(library: Library, request: messages.Standardise) -> Download:
    return await library.workers.run(len(request.document.content), documents.standardise, request)


async def draw(library: Library, request: messages.Draw) -> Download:
    return await library.workers.run(len(request.document.content), documents.draw, request)
