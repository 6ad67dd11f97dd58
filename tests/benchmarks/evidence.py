"""What a large evidence file costs the services that it passes through."""

import hashlib
import os
import time
from pathlib import Path

from tests.benchmarks.table import goal, heading, row
from tests.integration.writing import ROBOT

_SERVICES = ("web", "model-owner")


def evidence_files(site):
    heading("Evidence files")
    case, peaks = site.add(ROBOT.read_bytes()), {}
    for mebibytes in (64, 2048):
        path, hashed = site.stack.folder / "recording", hashlib.sha256()
        with path.open("wb") as file:
            file.writelines(os.urandom(1 << 20) for _ in range(mebibytes))
        for service in _SERVICES:
            Path(f"/proc/{site.stack.pids()[service]}/clear_refs").write_text("5")
        began = time.perf_counter()
        with path.open("rb") as file:
            digest = case.upload(file)
        sent = time.perf_counter()
        with case.client.http.stream("GET", f"/cases/{case.id}/files/{digest}") as response:
            for piece in response.iter_bytes():
                hashed.update(piece)
        assert digest == f"sha256:{hashed.hexdigest()}"
        peaks[mebibytes] = [site.megabytes(service, "VmHWM") for service in _SERVICES]
        memory = ", ".join(
            f"{s} {mb:.0f} MB" for s, mb in zip(_SERVICES, peaks[mebibytes], strict=True)
        )
        times = f"up in {sent - began:.1f} s, down in {time.perf_counter() - sent:.1f} s"
        row(
            f"A file of {mebibytes:,} MiB that does not compress", f"{times}. Peak memory: {memory}"
        )
    growth = sum(peaks[2048]) / sum(peaks[64])
    goal("Peak memory, the large file against the small", f"{growth:.2f}×", "1.25×", growth <= 1.25)
