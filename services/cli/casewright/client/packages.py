"""Saying what a package holds, and how far its download is."""

import sys
from collections.abc import Iterator
from typing import Any

import httpx2
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from casewright.client.server import Server
from casewright.client.terminal import counted, say, warn
from casewright_core.approval.package import withheld_files
from casewright_wire.messages.bundles import PackageContents


def list_contents(
    server: Server, case: str, when: dict[str, Any], withhold: list[str], *, is_output: bool
) -> int:
    """Returns the version."""
    contents, tell = (
        server.get(PackageContents, f"{case}/package", **when),
        say if is_output else warn,
    )
    words = {word.strip() for each in withhold for word in each.split(",")} - {""}
    withheld = withheld_files(words - {"history"}, contents.files)
    tell(
        f"Version {contents.version}: the report as PDF and HTML, the SACM file and the audit "
        "trail."
    )
    earlier = counted(contents.earlier_versions, "earlier version")
    tell(f"The text of {earlier}: {'withheld' if 'history' in words else 'included'}.")
    for exhibit in contents.files:
        for path, file in exhibit.files().items():
            state = "withheld" if file.digest in withheld else "included"
            tell(f"{state}  {file.digest[7:19]}  {path}  ({counted(file.size, 'byte')})")
    if lacking := len(contents.without_file):
        tell(f"The case has no file for {counted(lacking, 'solution')}.")
    return contents.version


def with_progress(server: Server, response: httpx2.Response) -> Iterator[bytes]:
    expected = int(response.headers.get("casewright-expected-bytes", 0))
    columns = *Progress.get_default_columns(), DownloadColumn()
    is_shown = expected and sys.stderr.isatty()
    # The bytes themselves may be going to standard output.
    options: dict[str, Any] = {"transient": True, "redirect_stdout": False, "disable": not is_shown}
    with Progress(*columns, console=Console(stderr=True), **options) as progress:
        task = progress.add_task("Saving", total=expected)
        for piece in server.pieces(response):
            progress.advance(task, len(piece))
            yield piece
