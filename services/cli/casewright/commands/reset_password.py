"""`casewright reset-password`."""

import sys
from typing import Annotated

import typer

from casewright.commands import printable
from casewright.commands.serve import DEFAULT_DATA, Data, Database
from casewright_core.refusal import Refusal


def reset_password(
    user: Annotated[str, typer.Argument(help="The username.")],
    data: Data = DEFAULT_DATA,
    database: Database = None,
) -> None:
    """Set a user's password. Run it where the data is; the server may be running.

    Asks twice in a terminal, and otherwise reads one line from standard input.
    """
    from pydantic import TypeAdapter, ValidationError

    from casewright_core.refusal import explain
    from casewright_owner import local
    from casewright_owner.settings import Settings
    from casewright_wire.messages.accounts import Password
    from casewright_wire.settings import load

    if not database and not data.is_dir():
        raise Refusal(
            "not-found",
            f"There is no data directory at {data.absolute()}.",
            "Name the server's directory with --data, or its database with --database.",
        )
    if sys.stdin.isatty():
        password = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    try:
        TypeAdapter(Password).validate_python(password)
    except ValidationError as error:
        detail = f"That password cannot be used: {explain(error)}."
        raise Refusal("invalid-request", detail, "Choose another.") from None
    local.reset_password(load(Settings, data=data, database=database), user, password)
    print(printable(f"The password of {user} is changed."))
