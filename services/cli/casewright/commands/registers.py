"""`casewright register` and `instantiate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from casewright.commands.arguments import CaseName

_Name = Annotated[str, typer.Argument(metavar="REGISTER")]
_View = Annotated[Literal["accepted", "working"], typer.Option(help="working includes the draft.")]
_Rationale = Annotated[str, typer.Option(help="Why, for the reviewer.")]
_Unfinished = Annotated[
    bool, typer.Option("--unfinished", help="Do not submit the group for review.")
]


def load(
    case: CaseName,
    name: _Name,
    path: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, XLSX, ODS, ReqIF or OSCAL.")],
    key: Annotated[str | None, typer.Option(metavar="COLUMN", help="The column of keys.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    rows_only: Annotated[
        bool, typer.Option("--rows-only", help="Leave the instances of patterns as they are.")
    ] = False,
    rationale: _Rationale = "",
    unfinished: _Unfinished = False,
) -> None:
    """Stage the rows that differ, and what follows for the patterns over them, as one group."""
    from casewright.client.registers import Staging

    staging = Staging(case, rationale)
    staging.load(name, path, key, sheet)
    if not rows_only:
        staging.update_instances(name)
    staging.finish(submit=not unfinished)


def rows(
    case: CaseName,
    name: Annotated[
        str | None, typer.Argument(metavar="REGISTER", help="Without one, all are listed.")
    ] = None,
    gaps: Annotated[bool, typer.Option("--gaps", help="Only the rows with no argument.")] = False,
    view: _View = "accepted",
) -> None:
    """Show how far the argument covers each row.

    Exits with 1 if a row is uncovered, 2 when it cannot tell, else 0.
    """
    from casewright.client.registers import show_coverage

    if show_coverage(case, name, view, only_gaps=gaps):
        raise typer.Exit(1)


def export(
    case: CaseName,
    name: _Name,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A file, a folder, or - for stdout."),
    ] = None,
    view: _View = "accepted",
) -> None:
    """Write the matrix of rows, claims and coverage as XLSX."""
    from casewright.client.registers import save_matrix

    save_matrix(case, name, view, output)


def patterns(case: CaseName) -> None:
    """List the case's patterns and the built-in ones, with their parameters."""
    from casewright.client.registers import show_patterns

    show_patterns(case)


def instantiate(
    case: CaseName,
    pattern: Annotated[str, typer.Argument(help="The id of its top, or a built-in one's name.")],
    parent: Annotated[
        str, typer.Option(metavar="ID", help="The goal or strategy to put it under.")
    ],
    register: Annotated[
        str | None, typer.Option(metavar="NAME", help="One instance a row.")
    ] = None,
    value: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=TEXT", help="For a parameter. The text may name a {Column}."),
    ] = None,
    uncovered_only: Annotated[
        bool, typer.Option("--uncovered-only", help="Leave out the rows that are argued already.")
    ] = False,
    source: Annotated[
        str | None, typer.Option("--from", metavar="CASE", help="The case that has the pattern.")
    ] = None,
    rationale: _Rationale = "",
    unfinished: _Unfinished = False,
) -> None:
    """Stage a pattern's instances as one group. Run again, it stages only what has changed."""
    from casewright.client.registers import Staging

    if any("=" not in each for each in value or ()):
        raise typer.BadParameter("give each as NAME=TEXT.", param_hint="--value")
    values = dict(each.split("=", 1) for each in value) if value else None
    staging = Staging(case, rationale)
    other = staging.server.case(source).id if source else None
    staging.instantiate(
        pattern=pattern,
        parent=parent,
        register=register,
        values=values,
        pattern_case=other,
        uncovered_only=uncovered_only or None,
    )
    staging.finish(submit=not unfinished)
