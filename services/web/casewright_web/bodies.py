"""Reading request bodies, and stopping as soon as one is past its limit."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from functools import partial
from typing import Any

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from casewright_core.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_OPERATIONS
from casewright_core.refusal import Refusal
from casewright_wire.messages.files import Upload

MIB = 1024 * 1024
# For a body with neither files nor operations, and for the framing around files.
SMALL_BODY = MIB
MULTIPART = "multipart/form-data"
_MAX_VALUES = 100 * MAX_OPERATIONS


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def read_json(request: Request, limit: int) -> dict[str, Any]:
    """No body at all is an empty object."""
    body = b"".join([chunk async for chunk in _chunks(request, limit)])
    if not body:
        return {}
    if media_type(request) != "application/json":
        raise Refusal("invalid-request", "Send the body with Content-Type: application/json.")
    try:
        sent = json.loads(body)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal("invalid-request", f"The body is not JSON: {error}.") from error
    if not isinstance(sent, dict):
        raise Refusal("invalid-request", "The body must be a JSON object.")
    _refuse_sprawl(sent)
    return sent


async def read_form(request: Request) -> dict[str, Any]:
    """The text fields by name, and under `file` the list of uploads."""
    parser = MultiPartParser(request.headers, _chunks(request, MAX_FILE_BYTES, SMALL_BODY))
    try:
        form = await parser.parse()
    except (MultiPartException, FormParserError) as error:
        raise Refusal("invalid-request", f"The multipart body is malformed: {error}") from error
    fields: dict[str, Any] = {}
    files = []
    try:
        for name, part in form.multi_items():
            if isinstance(part, UploadFile) != (name == "file"):
                detail = "Send each file as a part named `file`, with a filename."
                raise Refusal("invalid-request", detail)
            if isinstance(part, UploadFile):
                files.append(await asyncio.to_thread(_compressed, part))
            else:
                fields[name] = part
    finally:
        await form.close()
    if not files:
        raise Refusal("invalid-request", "The multipart body has no complete part named `file`.")
    if sum(file.size for file in files) > MAX_FILE_BYTES:
        raise _too_large(MAX_FILE_BYTES)
    return fields | {"file": files}


class StreamedFile:
    """The one part named `file` of a multipart body, as it arrives. Nothing is put on disk."""

    def __init__(self, request: Request, limit: int) -> None:
        self.name, self._request, self._limit = "", request, limit
        self._arrived, self._header = list[bytes](), [b"", b""]
        self._files, self._is_in_file, self._is_whole = 0, False, False

    async def content(self) -> AsyncIterator[bytes]:
        """`name` is known once this has ended."""
        media, options = parse_options_header(self._request.headers.get("content-type"))
        if media.lower() != MULTIPART.encode() or b"boundary" not in options:
            raise Refusal("invalid-request", f"Send the file as {MULTIPART}, named `file`.")
        room = self._limit
        try:
            parser = MultipartParser(
                options[b"boundary"],
                {
                    "on_header_field": partial(self._add_to_header, 0),
                    "on_header_value": partial(self._add_to_header, 1),
                    "on_header_end": self._end_header,
                    "on_part_data": self._add_content,
                    "on_part_end": lambda: setattr(self, "_is_in_file", False),
                    "on_end": lambda: setattr(self, "_is_whole", True),
                },
            )
            async for chunk in _chunks(self._request, self._limit, SMALL_BODY):
                parser.write(chunk)
                content, self._arrived = b"".join(self._arrived), []
                if (room := room - len(content)) < 0:
                    raise _too_large(self._limit)
                yield content
        except FormParserError as error:
            raise Refusal("invalid-request", f"The multipart body is malformed: {error}") from error
        if not (self._files and self._is_whole):
            raise Refusal(
                "invalid-request", "The multipart body has no complete part named `file`."
            )

    def _add_to_header(self, side: int, data: bytes, start: int, end: int) -> None:
        self._header[side] += data[start:end]
        if len(self._header[side]) > SMALL_BODY:
            raise _too_large(SMALL_BODY)

    def _end_header(self) -> None:
        (field, value), self._header = self._header, [b"", b""]
        options = parse_options_header(value)[1] if field.lower() == b"content-disposition" else {}
        if options.get(b"name") == b"file":
            if self._files or b"filename" not in options:
                raise Refusal("invalid-request", "Send one part named `file`, with a filename.")
            self.name = options[b"filename"].decode(errors="replace")
            self._files, self._is_in_file = 1, True

    def _add_content(self, data: bytes, start: int, end: int) -> None:
        if self._is_in_file:
            self._arrived.append(data[start:end])


def _compressed(part: UploadFile) -> Upload:
    return Upload.of(part.file.read(), name=part.filename or "")


async def _chunks(request: Request, limit: int, framing: int = 0) -> AsyncGenerator[bytes, None]:
    room = limit + framing
    if int(request.headers.get("content-length", 0)) > room:
        raise _too_large(limit)
    async for chunk in request.stream():
        room -= len(chunk)
        if room < 0:
            raise _too_large(limit)
        yield chunk


def _refuse_sprawl(sent: dict[str, Any]) -> None:
    """Operations go on unexamined, so whatever would swamp the services behind stops here."""
    level: list[Any] = [sent]
    count = 0
    for _ in range(MAX_NESTING):
        count += sum(map(len, level))
        if count > _MAX_VALUES:
            detail = f"The body holds more than {_MAX_VALUES:,} values."
            raise Refusal(
                "too-large", f"{detail} A batch has at most {MAX_OPERATIONS:,} operations."
            )
        inside = (v for outer in level for v in (outer.values() if type(outer) is dict else outer))
        level = [value for value in inside if type(value) in (dict, list)]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("invalid-request", f"The body is nested more than {MAX_NESTING} deep.")


def _too_large(limit: int) -> Refusal:
    return Refusal("too-large", f"The body is larger than {limit // MIB} MiB, this route's limit.")
