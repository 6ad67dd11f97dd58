"""`casewright reset-password`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from casewright.commands import printable
from casewright.commands.serve import DEFAULT_DATA, Data, Database
from casewright_core.refusal import Refusal


def require_database(data: Path, database: str | None) -> None:
    """Opening a mistyped directory would make an empty database there."""
    if not database and not os.access(data / "casewright.db", os.W_OK):
        raise Refusal(
            "not-found",
            f"{data.absolute()} holds no Casewright database that you may write to.",
            "Name the server's directory with --data, or its database with --database.",
        )


def reset_password(
    user: Annotated[str, typer.Argument(help="The username.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
) -> None:
    """Set a user's password. Run it where the data is; the server may be running.

    Asks twice in a terminal, and otherwise reads one line from standard input.
    """
    from casewright_owner import local
    from casewright_owner.settings import Settings
    from casewright_wire.settings import load

    require_database(data, database)
    if sys.stdin.isatty():
        password = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    local.reset_password(load(Settings, data=data, database=database), user, password)
    print(printable(f"The password of {user} is changed."))
