"""Reading an evidence file: whole, in pieces, or as what it holds."""

import asyncio

from casewright_core.evidence.files import Contents, EvidenceFile
from casewright_core.evidence.kinds import text_of
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_owner.evidence import store
from casewright_owner.kernel import files
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.messages import evidence as messages
from casewright_wire.messages.files import Upload


@handles(messages.DescribeFile)
async def describe_file(work: Work, call: messages.OfFile) -> EvidenceFile:
    return await work.read(lambda db, by: store.find(db, by, call.digest))


@handles(messages.ReadPiece, counted=False)
async def read_piece(work: Work, call: messages.ReadPiece) -> messages.PackedPiece:
    file = await describe_file(work, call)
    packed = await files.read_piece(work.owner, file.digest, call.index, f"The file {file.name}")
    return messages.PackedPiece(packed=packed)


@handles(messages.ReadContents)
async def read_contents(work: Work, call: messages.ReadContents) -> Contents:
    file = await describe_file(work, call)
    if file.kind == "folder":
        members = await work.read(lambda db, by: store.members_of(db, by.case.id, file.digest))
        return Contents(**dict(file), members=members)
    if file.kind not in ("text", "junit"):
        detail = f"{file.name} is not a text file."
        raise Refusal("invalid-request", detail, "A person can open it in the browser.")
    if file.size > MAX_FILE_BYTES:
        detail = f"{file.name} is over {MAX_FILE_BYTES >> 20} MiB, too large to read in parts."
        raise Refusal("too-large", detail, "Download it instead.")
    stored = await files.read(work.owner, file.digest, f"The file {file.name}")
    if call.tests and file.kind == "junit":
        asked = messages.ReadTests(file=Upload(name=file.name, packed=stored.packed))
        return Contents(**dict(file), tests=await work.owner.bus.call(asked))
    text, end = (
        await asyncio.to_thread(lambda: text_of(stored.content())),
        call.offset + call.length,
    )
    rest = end if end < len(text) else None
    return Contents(**dict(file), text=text[call.offset : end], length=len(text), next_offset=rest)
