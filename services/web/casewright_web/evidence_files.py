"""Passing an evidence file to the owner and back, with a few pieces in memory at a time."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from typing import Any

import zstandard

from casewright_core.digests import spelled
from casewright_core.evidence.files import EvidenceFile
from casewright_core.refusal import Refusal
from casewright_web.bodies import StreamedFile
from casewright_wire.bus import Bus
from casewright_wire.messages import evidence
from casewright_wire.messages.files import PIECE_BYTES, Unpacker

log = logging.getLogger(__name__)
_SENT_AT_ONCE = 1 << 20


async def upload(bus: Bus, caller: dict[str, Any], file: StreamedFile) -> EvidenceFile:
    """`caller` has the credential and the case's id."""
    call: dict[str, Any] = caller | {"upload_id": secrets.token_hex(16)}
    hashed, waiting, sent = hashlib.sha256(), bytearray(), 0
    try:
        async for chunk in file.content():
            hashed.update(chunk)
            waiting += chunk
            while len(waiting) > PIECE_BYTES:
                piece, sent = bytes(waiting[:PIECE_BYTES]), sent + 1
                del waiting[:PIECE_BYTES]
                await bus.call(evidence.PutPiece(**call, index=sent - 1, piece=piece))
    except BaseException:
        # If this fails too, the owner deletes the pieces a day later.
        with suppress(Refusal):
            if sent:
                await asyncio.shield(bus.call(evidence.AbandonUpload(**call, count=sent)))
        raise
    digest = spelled(hashed.hexdigest())
    return await bus.call(
        evidence.FinishUpload(
            **call, name=file.name, digest=digest, count=sent, rest=bytes(waiting)
        )
    )


async def content_of(bus: Bus, caller: dict[str, Any], file: EvidenceFile) -> AsyncIterator[bytes]:
    """The last of it comes only once all has been checked, so damage never passes for the whole."""
    unpacker, waiting = Unpacker(), bytearray()
    with suppress(zstandard.ZstdError):
        for index in count():
            asked = evidence.ReadPiece(**caller, digest=file.digest, index=index)
            packed = (await bus.call(asked)).packed
            for content in unpacker.feed(packed):
                if len(waiting) >= _SENT_AT_ONCE:
                    yield bytes(waiting)
                    waiting.clear()
                waiting += content
            if len(packed) < PIECE_BYTES:
                break
        if unpacker.gave(file.digest):
            yield bytes(waiting)
            return
    detail = f"The file {file.name} is damaged in the file store ({file.digest})."
    log.error("%s", detail)
    action = "Upload it again, or have the operator run `casewright restore --files-only`."
    raise Refusal("internal-error", detail, action)
