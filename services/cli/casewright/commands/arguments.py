"""Arguments that several commands take."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from casewright_core.refusal import Refusal

CaseName = Annotated[str, typer.Argument(metavar="CASE", help="The case's id, or its name.")]
CaseFiles = Annotated[
    list[Path],
    typer.Argument(metavar="FILE", help="One file, or the files of one modular gsn2x case."),
]


def setting(name: str, metavar: str, text: str, **limits: Any) -> Any:
    variable = f"CASEWRIGHT_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, metavar=metavar, help=text, **limits)


DEFAULT_DATA = Path("casewright-data")
Data = Annotated[Path, setting("data", "DIR", "Holds the database and the signing key.")]
Database = Annotated[
    str | None, setting("database", "URL", "A database to use in place of SQLite in DIR.")
]


def require_database(data: Path, database: str | None) -> None:
    """Opening a mistyped directory would make an empty database there."""
    if not database and not os.access(data / "casewright.db", os.W_OK):
        raise Refusal(
            "not-found",
            f"{data.absolute()} holds no Casewright database that you may write to.",
            "Name the server's directory with --data, or its database with --database.",
        )
