"""Writing an audit bundle as it is sent, with one version in memory at a time.

`casewright_core.approval.bundle` reads what this writes.
"""

import asyncio
import json
import zipfile
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from casewright_wire.bus import Bus
from casewright_wire.messages import bundles

_ENTRIES_AT_ONCE = 25


async def zipped(
    bus: Bus, call: bundles.BeginBundle, head: bundles.BundleHead
) -> AsyncIterator[bytes]:
    outflow = _Outflow()
    async with aclosing(_write(bus, call, head, outflow)) as steps:
        async for _ in steps:
            if written := outflow.take():
                yield written
            # Other requests get a turn after each piece.
            await asyncio.sleep(0)
    yield outflow.take()


async def _write(
    bus: Bus, call: bundles.BeginBundle, head: bundles.BundleHead, outflow: "_Outflow"
) -> AsyncGenerator[None, None]:
    """Pauses whenever there may be something to send."""
    with zipfile.ZipFile(outflow, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", head.manifest)
        archive.writestr("public-key.pem", head.public_key)
        receipts = []
        with archive.open("log.jsonl", "w", force_zip64=True) as log:
            for first in range(1, head.entries + 1, _ENTRIES_AT_ONCE):
                last = min(head.entries, first + _ENTRIES_AT_ONCE - 1)
                part = await bus.call(bundles.ReadLog(**call.caller(), first=first, last=last))
                receipts += part.receipts
                for piece in part.lines.pieces():
                    log.write(piece)
                    yield
        for number in range(1, head.versions + 1):
            version = await bus.call(bundles.ReadVersion(**call.caller(), version=number))
            for suffix, content in (("xml", version.file), ("ids.json", version.id_map)):
                with archive.open(f"versions/{number}.{suffix}", "w") as member:
                    for piece in content.pieces():
                        member.write(piece)
                        yield
        for receipt in receipts:
            archive.writestr(f"receipts/{receipt['version']}.json", json.dumps(receipt, indent=2))
            yield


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
