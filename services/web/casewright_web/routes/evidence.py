"""Evidence files, the register and each record's history."""

from collections.abc import AsyncIterator

from pydantic import BaseModel
from starlette.responses import Response

from casewright_core.evidence.files import EvidenceFile
from casewright_core.limits import MAX_EVIDENCE_BYTES
from casewright_web import evidence_files
from casewright_web.api import Api, Incoming
from casewright_web.bodies import StreamedFile
from casewright_web.downloads import streamed_attachment
from casewright_web.routes.cases import CASE
from casewright_web.shapes import Body, OneFile
from casewright_wire.messages import evidence, reports

FILE = f"{CASE}/files/{{digest}}"


class UploadFileRequest(Body):
    file: OneFile


def add(api: Api) -> None:
    api.relay(f"GET {CASE}/evidence", reports.ListEvidence, "Read the evidence register")
    api.relay(f"GET {CASE}/evidence/{{id}}/history", evidence.ListIssues, "List a record's issues")
    api.relay(f"GET {FILE}/about", evidence.DescribeFile, "Read a file's name, size and kind")
    api.relay(f"GET {FILE}/contents", evidence.ReadContents, "Read a text, a folder or a report")

    @api.route(
        f"POST {CASE}/files",
        "Store an evidence file",
        form=UploadFileRequest,
        streams=True,
        gives=EvidenceFile,
        status=201,
    )
    async def upload_file(incoming: Incoming[BaseModel]) -> EvidenceFile:
        file = StreamedFile(incoming.request, MAX_EVIDENCE_BYTES)
        return await evidence_files.upload(api.bus, incoming.caller(), file)

    @api.route(f"GET {FILE}", "Download an evidence file", gives="application/octet-stream")
    async def download_file(incoming: Incoming[BaseModel]) -> Response:
        file = await api.bus.call(incoming.message(evidence.DescribeFile))
        content = evidence_files.content_of(api.bus, incoming.caller(), file)
        # Before the status is sent, so that damage in a small file is a problem and not a cut.
        first = await anext(content)

        async def whole() -> AsyncIterator[bytes]:
            yield first
            async for piece in content:
                yield piece

        response = streamed_attachment(file.name, "application/octet-stream", whole())
        response.headers["Content-Length"] = str(file.size)
        return response
