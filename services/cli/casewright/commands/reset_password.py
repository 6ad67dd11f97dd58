"""`casewright reset-password`."""

import sys
from typing import Annotated

import typer

from casewright.commands import printable
from casewright.commands.arguments import DEFAULT_DATA, Data, Database, require_database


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
