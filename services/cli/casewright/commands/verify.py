"""`casewright verify`."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from casewright_core.refusal import Refusal


def verify(
    path: Annotated[Path, typer.Argument(metavar="BUNDLE", help="From `export --bundle`.")],
    public_key: Annotated[
        Path | None,
        typer.Option(metavar="PEM", help="The server's key, from a source that you trust."),
    ] = None,
) -> None:
    """Check an audit bundle's versions, log and receipts. Needs no server.

    Exits with 0 when it is intact, 1 when it was altered, 2 when it cannot be read.
    """
    from casewright.client import files
    from casewright.client.terminal import counted, say
    from casewright_core.approval import bundle

    try:
        key = files.read(public_key) if public_key else None
        if key == b"":
            raise Refusal(
                "invalid-request", f"{public_key} is empty, and so holds no key.", "Fetch it again."
            )
        with files.opened(path) as file:
            # A zip is read from its end, which a pipe does not allow.
            verified = bundle.verify(file if file.seekable() else BytesIO(file.read()), key)
    except bundle.Altered as altered:
        say(("Altered: ", "bold red"), str(altered))
        raise typer.Exit(1) from None
    versions = counted(verified.versions, "version")
    entries = counted(verified.entries, "log entry", "log entries")
    verdict = ("Verified: ", "bold green") if key else ("Consistent: ", "bold yellow")
    say(verdict, f"case {verified.case_id}, {versions}, {entries}.")
    say(f"Signed by the key {verified.key_id}", wrap=False)
    if key is None:
        say()
        say(
            "That key came from the bundle itself, so this shows only internal consistency: "
            "whoever altered a bundle could sign it again with a key of their own. Compare the "
            "key id with one that you trust, or give the server's key with --public-key."
        )
