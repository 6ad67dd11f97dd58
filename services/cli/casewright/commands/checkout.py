"""`casewright pull` and `push`."""

from pathlib import Path
from typing import Annotated

import typer


def pull(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="LTAC if it ends in .ltac.")],
    case: Annotated[
        str | None, typer.Option("--case", metavar="CASE", help="Needed the first time.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite edits in the file.")] = False,
) -> None:
    """Write the accepted case to a file in a checkout, and note its version beside it."""
    from casewright.client import checkout

    checkout.pull(path, case, force=force)


def push(
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    title: Annotated[str | None, typer.Option(help="Of the group.")] = None,
    rationale: Annotated[str, typer.Option(help="Why, for the reviewer.")] = "",
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Do not submit the group for review.")
    ] = False,
    case: Annotated[
        str | None, typer.Option("--case", metavar="CASE", help="For a file that was not pulled.")
    ] = None,
    base_version: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The version that such a file is from.")
    ] = None,
) -> None:
    """Stage what has changed in a file since it was pulled, as one group.

    Pushing again replaces that group, for as long as it is in the draft.
    """
    from casewright.client import checkout

    checkout.push(path, case, base_version, title, rationale, submit=not unfinished)
