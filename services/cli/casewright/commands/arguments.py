"""Arguments that several commands take."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from casewright_core.refusal import Refusal
from casewright_core.status.values import Status

CaseName = Annotated[str, typer.Argument(metavar="CASE", help="The case's id, or its name.")]
CaseFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE", help="One file, or several modules. gsn2x's `uses` is followed."
    ),
]
LinkDirection = Annotated[
    Literal["child-first", "parent-first"] | None,
    typer.Option(help="For SACM 1 that does not show it: which end of a link is its source."),
]
Required = Annotated[
    Status | None,
    typer.Option(
        "--require",
        metavar="STATUS",
        help="Exit with 1 if a top claim is worse than this. From best to worst: supported, "
        "incomplete, in_doubt, undermined, defeated.",
    ),
]
EarlierVersion = Annotated[
    int | None,
    typer.Option(
        "--version", min=1, metavar="N", help="An accepted version, as it stood when superseded."
    ),
]
AtBaseline = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A baseline's version, as it stood when it was named."),
]


def moment(version: int | None, at_baseline: str | None) -> dict[str, Any]:
    """The query parameters that name an earlier state of a case. Empty for the present one."""
    if version and at_baseline is not None:
        raise typer.BadParameter("give either --version or --at-baseline.")
    if at_baseline is None:
        return {"version": version} if version else {}
    # Such as a variable that a script forgot to set. It must not come to mean the latest version.
    if not at_baseline.strip():
        raise typer.BadParameter("the name is empty.", param_hint="--at-baseline")
    return {"at_baseline": at_baseline}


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
