"""An accepted version as a file, in any format."""

import asyncio
import io
import zipfile
from contextlib import suppress
from pathlib import PurePath
from typing import Literal

from sqlalchemy import Connection

from casewright_core.conversion.uploads import relative_name
from casewright_core.impact.memory import Memory, latest_reasons
from casewright_core.refusal import Refusal
from casewright_owner.cases import versions
from casewright_owner.cases.catalogue import base_name
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.cases.moments import Moment, moment_of
from casewright_owner.kernel import files
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reports.printing import Subject, printed
from casewright_wire.messages.cases import Export
from casewright_wire.messages.files import Document, Download, Upload
from casewright_wire.messages.reports import TabulateRegister
from casewright_wire.messages.snapshots import Assess, Draw, Standardise, WriteText

_MOST_NAMED = 10
_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


@handles(Export)
async def export(work: Work, call: Export) -> Download:
    case = (await work.admit()).case
    if call.withhold and call.format != "package":
        raise Refusal(
            "invalid-request", "Only a package withholds anything.", "Leave out `withhold`."
        )
    if call.module and call.branch:
        raise Refusal("invalid-request", "A report is of a `module` or of a `branch`, not of both.")
    if call.format in ("pdf", "docx"):
        return await _report(work, call, call.format)
    if call.module or call.branch:
        detail = "Only a pdf or docx report is of one part of a case."
        raise Refusal("invalid-request", detail, "Leave out `module` and `branch`.")
    if call.format == "package":
        raise Refusal("invalid-request", "A package holds the stored file, and so loses nothing.")
    if call.baseline:
        raise Refusal("invalid-request", "Only a pdf or docx report compares with a baseline.")
    if call.language and call.format not in ("csv", "markdown"):
        detail = "Only a pdf, docx, csv or markdown export is made in a chosen language."
        raise Refusal("invalid-request", detail, "Leave out `language`.")
    if call.format == "original":
        return await _original(work.owner, case, call)

    def load(db: Connection, by: Admitted) -> tuple[Moment, Memory, StoredDocument]:
        moment = moment_of(db, by.case, call, work.owner.clock())
        return moment, moment.memory(db), versions.document(db, by.case, moment.version)

    moment, memory, stored = await work.read(load)
    document = await stored.load(work.owner)
    if call.format == "csv":
        return await work.owner.bus.call(
            TabulateRegister(
                name=f"{case.name} evidence v{moment.version}.csv",
                document=document,
                language=call.language,
                now=moment.at,
                uncleared=latest_reasons(memory.raised),
            )
        )
    if call.format == "svg":
        name, uncleared = f"{case.name}.svg", latest_reasons(memory.raised)
        return await work.owner.bus.call(
            Draw(name=name, document=document, now=moment.at, uncleared=uncleared)
        )
    if call.format == "ltac" or call.format == "markdown":
        file = await work.owner.bus.call(
            WriteText(
                format=call.format,
                case_name=case.name,
                version=moment.version,
                document=document,
                language=call.language,
                now=moment.at,
                uncleared=latest_reasons(memory.raised),
            )
        )
        if call.format == "markdown":
            return file
    elif call.format == "sacm23":
        file = await work.owner.bus.call(
            Standardise(name=f"{case.name}.sacm.xmi", document=document)
        )
    else:
        file = await _as_stored(case, document)
    # First, so that it is never the one that a header has no room for.
    file.losses[:0] = await _suspicion_left_behind(work.owner, moment, memory)
    return file


async def _report(work: Work, call: Export, format: Literal["pdf", "docx"]) -> Download:
    subject = await Subject.of(work, call)
    content = (await printed(work.owner, subject, call, [format]))[format]
    case, part = subject.moment.case, call.module or call.branch
    name = f"{case.name} report v{subject.moment.version}{f' {part}' if part else ''}.{format}"
    return Download(name=name, content=content, media_type=_MEDIA_TYPES[format])


async def _as_stored(case: CaseRow, document: Document) -> Download:
    content = await asyncio.to_thread(document.content)
    return Download(name=case.file_name, content=content, media_type="application/xml")


async def _suspicion_left_behind(owner: Owner, moment: Moment, memory: Memory) -> list[str]:
    """Challenges and expiries are in the file. What changed since a person looked is not."""
    claims = sorted(memory.raised)
    total = len(claims)
    if claims:
        # Only the materializer knows which of them the version still has, but the stored file
        # can be exported without it.
        with suppress(Refusal):
            source = await owner.database.read(lambda db: moment.source(owner, db))
            asked = Assess(now=moment.at, memory=memory, elements=claims, limit=_MOST_NAMED)
            found = await source.send(asked)
            claims, total = [each.element for each in found.suspects], found.total
    if not total:
        return []
    named = ", ".join(id[:40] for id in claims[:_MOST_NAMED])
    named += ", …" if total > _MOST_NAMED else ""
    count = "1 suspect claim stays" if total == 1 else f"{total:,} suspect claims stay"
    return [
        f"{count} behind ({named}). The file does not say that something changed under a claim, "
        "so a copy imported from it looks cleaner than this case."
    ]


async def _original(owner: Owner, case: CaseRow, call: Export) -> Download:
    if call.version not in (None, 1) or call.at_baseline:
        asked = f"version {call.version}" if call.version else "a baseline"
        detail = f"The original is the upload that made version 1, not {asked}."
        raise Refusal("invalid-request", detail, "Leave out `version` or `format`.")
    uploads = []
    for name, digest in await owner.database.read(lambda db: versions.uploads(db, case.id)):
        file = await files.read(owner, digest, f"The upload that made version 1 of case {case.id}")
        uploads.append(Upload(name=name, packed=file.packed))
    if uploads:
        return await asyncio.to_thread(_as_one_file, case, uploads)
    first = await owner.database.read(lambda db: versions.document(db, case, 1))
    return await _as_stored(case, await first.load(owner))


def _as_one_file(case: CaseRow, uploads: list[Upload]) -> Download:
    if len(uploads) == 1:
        name, content = base_name(uploads[0]), uploads[0].content()
        return Download(name=name, content=content, media_type="application/octet-stream")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, upload in enumerate(uploads, 1):
            name = relative_name(upload.name) or base_name(upload)
            taken = name in archive.namelist()
            archive.writestr(str(PurePath(str(number), name)) if taken else name, upload.content())
    return Download(
        name=f"{case.name}.zip", content=buffer.getvalue(), media_type="application/zip"
    )
