"""`casewright backup` and `casewright restore`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from casewright.commands.arguments import DEFAULT_DATA, Data, Database, require_database
from casewright_core.refusal import Refusal

if TYPE_CHECKING:
    from casewright_owner.backups import Contents

_STREAM = Path("-")


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or - for standard output.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
    without_key: Annotated[
        bool, typer.Option("--without-key", help="Leave out the signing key.")
    ] = False,
) -> None:
    """Copy the database, its files and the signing key. Run it where the data is.

    The server may be up. Exits with 1 when the backup was made but files were found to be lost.
    """
    from casewright.client.terminal import warn
    from casewright_gate import keys, settings
    from casewright_owner import backups
    from casewright_owner.settings import Settings
    from casewright_wire.files import created
    from casewright_wire.settings import load

    require_database(data, database)
    if os.path.lexists(file) if file != _STREAM else sys.stdout.isatty():
        detail = f"{file} already exists." if file != _STREAM else "The output is a terminal."
        raise Refusal("already-exists", detail, "Name a new file.")
    key = None if without_key else keys.exported(load(settings.Settings, data=data))
    with (
        _system_errors_named("The backup could not be written"),
        nullcontext(sys.stdout.buffer) if file == _STREAM else created(file) as target,
    ):
        contents = backups.write(load(Settings, data=data, database=database), key, target)
        target.flush()
    held = "It holds the signing key: keep it secret." if key else "It holds no signing key."
    warn(f"Backed up {_summary(contents)}. {held}")
    _require_none(contents.lacking, "The file store has lost these, so the backup lacks them")


def restore(
    file: Annotated[Path, typer.Argument(help="From `backup`, or - for standard input.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
    files_only: Annotated[
        bool,
        typer.Option("--files-only", help="Only put back files that are lost or damaged."),
    ] = False,
    keep_access: Annotated[
        bool,
        typer.Option(
            "--keep-access",
            help="Keep sessions, tokens and standing approvals working. "
            "Only for a backup that was made after the server stopped, as in a move.",
        ),
    ] = False,
) -> None:
    """Fill a new data directory or an empty database from a backup. Overwrites nothing."""
    from casewright.client.terminal import counted, warn
    from casewright.running.data import sole_use
    from casewright_gate import keys, settings
    from casewright_owner import backups
    from casewright_owner.settings import Settings
    from casewright_wire.settings import load

    owner = load(Settings, data=data, database=database)
    with (
        _system_errors_named("The backup could not be restored"),
        nullcontext(sys.stdin.buffer) if file == _STREAM else file.open("rb") as source,
    ):
        if files_only:
            require_database(data, database)
            mended, lacking = backups.restore_files(owner, source)
            warn(f"Put back {counted(mended, 'file')}.")
            _require_none(lacking, "These are still lost, since the backup lacks them too")
            return
        keep_key = partial(keys.adopt, load(settings.Settings, data=data))
        with sole_use(data):
            contents = backups.restore(owner, source, keep_key, keep_access=keep_access)
    warn(f"Restored {_summary(contents)}.")
    if not keep_access:
        warn(
            "Sessions were ended. Tokens and standing approvals are suspended until their owners "
            "confirm them. Passwords, users, members and consents are as they were then."
        )
    if not contents.heading.signing_key:
        warn(
            "The backup holds no signing key. Put the server's own in place before starting: "
            "nothing can be approved with another."
        )
    _require_none(contents.lacking, "These files were already lost when the backup was made")


def _require_none(digests: list[str], why: str) -> None:
    from casewright.client.terminal import warn

    if digests:
        more = f" and {len(digests) - 10:,} more" if digests[10:] else ""
        warn(f"{why}: {', '.join(digests[:10])}{more}.")
        warn("Run `casewright restore --files-only` on a backup that has them.")
        raise typer.Exit(1)


def _summary(contents: "Contents") -> str:
    from casewright.client.terminal import counted

    counts = (counted(contents.rows[f"{noun}s"], noun) for noun in ("case", "version", "user"))
    return f"{', '.join(counts)}, as of {contents.heading.made_at}"


@contextmanager
def _system_errors_named(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("unavailable", f"{what}: {error}.", "Mend that and try again.") from None
