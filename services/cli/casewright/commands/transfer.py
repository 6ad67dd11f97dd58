"""`casewright import` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import CaseFiles, CaseName


def import_case(
    paths: CaseFiles,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, the file's own.")
    ] = None,
) -> None:
    """Make a new case from a file. Shows what could not be carried over."""
    from casewright.client import files
    from casewright.client.server import Server
    from casewright.client.terminal import counted, heading, say
    from casewright_core.queries.answers import Overview
    from casewright_wire.messages.cases import Case

    uploads = [("file", files.named(path)) for path in paths]
    server = Server.logged_in()
    case = server.call(Case, "POST", "/cases", files=uploads, data={"name": name} if name else None)
    say("Imported ", (case.name, "bold"), " as ", (case.id, "cyan"))
    overview = server.get(Overview, f"/cases/{case.id}/overview")
    counts = (
        counted(overview.element_count, "element"),
        counted(overview.link_count, "link"),
        counted(overview.finding_counts.problems, "problem"),
        counted(overview.finding_counts.advisories, "advisory", "advisories"),
    )
    say(f"{', '.join(counts)}; stored in the {case.dialect} dialect.")
    if case.warnings:
        heading(f"Warnings: {len(case.warnings)}")
    for warning in case.warnings:
        say(warning, indent=2)


def export(
    case: CaseName,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A file, a folder, or - for stdout."),
    ] = None,
    version: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="An earlier accepted version.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="pdf or docx (the report), csv (the evidence register), svg, "
            "sacm23 (standard SACM 2.3), or original (the upload).",
        ),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="NAME", help="Have the report say what changed since.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="TAG", help="The translation for a report or csv.")
    ] = None,
    bundle: Annotated[
        bool, typer.Option("--bundle", help="The audit bundle, which `verify` reads.")
    ] = False,
) -> None:
    """Save the accepted case, byte for byte. The draft is never in it.

    Without -o it goes to standard output, or in a terminal to a new file in this folder.
    """
    from casewright.client import files
    from casewright.client.server import Server
    from casewright.client.terminal import warn

    if bundle and (version or format or baseline or language):
        raise typer.BadParameter("a bundle holds every version as stored.", param_hint="--bundle")
    server = Server.logged_in()
    path = f"/cases/{server.case(case).id}/{'bundle' if bundle else 'export'}"
    chosen = {"version": version, "format": format, "baseline": baseline, "language": language}
    response = server.send("GET", path, params=chosen)
    saved = files.save(response.content, output, response.headers.get("content-disposition", ""))
    if int(response.headers.get("casewright-loss-count", 0)):
        for loss in server.send("GET", f"{path}/losses", params=chosen).json()["losses"]:
            warn(f"Not carried over: {loss}")
    if saved:
        warn(f"Saved {saved} ({len(response.content):,} bytes).")
