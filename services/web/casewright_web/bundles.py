"""Writing a bundle or a package as it is sent, with one version or piece in memory at a time.

`casewright_core.approval.bundle` reads what this writes.
"""

import asyncio
import zipfile
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Iterable
from contextlib import aclosing
from typing import Any

from casewright_core.approval.package import TRAIL
from casewright_web.evidence_files import content_of
from casewright_wire.bus import Bus
from casewright_wire.messages import bundles

# A path, its content, and how hard to compress that.
_Member = tuple[str, AsyncIterable[bytes], int]
_AS_IT_IS, _USUAL = 0, 6


async def zipped(
    bus: Bus, caller: dict[str, Any], head: bundles.BundleHead
) -> AsyncIterator[bytes]:
    outflow = _Outflow()
    with zipfile.ZipFile(outflow, "w", zipfile.ZIP_DEFLATED) as archive:
        async with aclosing(_members(bus, caller, head)) as members:
            async for path, pieces, level in members:
                archive.compresslevel = level
                is_unbounded = path.endswith("log.jsonl") or level == _AS_IT_IS
                with archive.open(path, "w", force_zip64=is_unbounded) as member:
                    async for piece in pieces:
                        member.write(piece)
                        if written := outflow.take():
                            yield written
                        # Other requests get a turn after each piece.
                        await asyncio.sleep(0)
    yield outflow.take()


async def _members(
    bus: Bus, caller: dict[str, Any], head: bundles.BundleHead
) -> AsyncGenerator[_Member, None]:
    parts = head.parts if isinstance(head, bundles.PackageHead) else None
    folder, extent = (TRAIL, parts.extent) if parts else ("", None)
    receipts: dict[str, bytes] = {}

    async def log() -> AsyncIterator[bytes]:
        for first, last in bundles.log_spans(head.entries):
            part = await bus.call(bundles.ReadLog(**caller, first=first, last=last, extent=extent))
            receipts.update(part.receipts)
            for piece in part.lines.pieces():
                yield piece

    yield "manifest.json", _each([head.manifest]), _USUAL
    yield "public-key.pem", _each([head.public_key]), _USUAL
    for path, made in parts.made.items() if parts else ():
        yield path, _each(made.pieces()), _USUAL
    # Most evidence is compressed already, and its size then tells how far the download is.
    for path, file in parts.evidence.items() if parts else ():
        yield path, content_of(bus, caller, file), _AS_IT_IS
    yield f"{folder}log.jsonl", log(), _USUAL
    for number in range(1, head.versions + 1):
        if extent is None or extent.holds(number):
            version = await bus.call(bundles.ReadVersion(**caller, version=number))
            for suffix, content in (("xml", version.file), ("ids.json", version.id_map)):
                yield f"{folder}versions/{number}.{suffix}", _each(content.pieces()), _USUAL
    for path, receipt in receipts.items():
        yield folder + path, _each([receipt]), _USUAL


async def _each(pieces: Iterable[bytes]) -> AsyncIterator[bytes]:
    for piece in pieces:
        yield piece


class _Outflow:
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes) -> int:
        self._waiting += data
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self._waiting = bytes(self._waiting), bytearray()
        return taken
