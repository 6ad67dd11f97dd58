"""`casewright import` and `export`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import (
    AtBaseline,
    CaseFiles,
    CaseName,
    EarlierVersion,
    LinkDirection,
    moment,
)


def import_case(
    paths: CaseFiles,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, the file's own.")
    ] = None,
    direction: LinkDirection = None,
) -> None:
    """Make a new case from a file. Shows what could not be carried over."""
    from casewright.client import files
    from casewright.client.server import Server
    from casewright.client.statuses import word
    from casewright.client.terminal import counted, heading, say
    from casewright_core.queries.answers import CaseStatus, Overview
    from casewright_wire.messages.cases import Case

    uploads, given = files.parts(paths), {"name": name, "direction": direction}
    server = Server.logged_in()
    case = server.call(
        Case, "POST", "/cases", files=uploads, data={k: v for k, v in given.items() if v}
    )
    say("Imported ", (case.name, "bold"), " as ", (case.id, "cyan"))
    overview = server.get(Overview, f"/cases/{case.id}/overview")
    counts = (
        counted(overview.element_count, "element"),
        counted(overview.link_count, "link"),
        counted(overview.finding_counts.problems, "problem"),
        counted(overview.finding_counts.advisories, "advisory", "advisories"),
    )
    say(f"{', '.join(counts)}; stored in the {case.dialect} dialect.")
    found = server.get(CaseStatus, f"/cases/{case.id}/status", view="accepted", limit=1)
    why = "" if found.status == "supported" else f" `casewright status {case.id}` says why."
    say("Its status is ", word(found.status), f".{why}")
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
    version: EarlierVersion = None,
    at_baseline: AtBaseline = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="pdf or docx (the report), package (the signed submission), "
            "csv (the evidence register), svg, "
            "markdown, ltac, sacm23 (standard SACM 2.3), or original (the upload).",
        ),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="NAME", help="Have the report say what changed since.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="TAG", help="The translation for a report or csv.")
    ] = None,
    module: Annotated[
        str | None, typer.Option(metavar="NAME", help="Report only this module.")
    ] = None,
    branch: Annotated[
        str | None, typer.Option(metavar="ELEMENT", help="Report only what lies under this.")
    ] = None,
    withhold: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="Leave out of a package: history, files, or a file's digest. May be repeated.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only list what a package would hold.")
    ] = False,
    bundle: Annotated[
        bool, typer.Option("--bundle", help="The audit bundle, which `verify` reads.")
    ] = False,
) -> None:
    """Save the accepted case, byte for byte. The draft is never in it.

    Without -o it goes to standard output, or in a terminal to a new file in this folder.
    """
    from casewright.client import files, packages
    from casewright.client.server import Server
    from casewright.client.terminal import warn

    when = moment(version, at_baseline)
    if bundle and (when or format or baseline or language or module or branch or withhold):
        raise typer.BadParameter("a bundle holds every version as stored.", param_hint="--bundle")
    if dry_run and format != "package":
        raise typer.BadParameter("only --format package has one.", param_hint="--dry-run")
    # Such as a variable that a script forgot to set. The file would go out.
    if not all(word.strip() for word in withhold or ()):
        raise typer.BadParameter("the value is empty.", param_hint="--withhold")
    server = Server.logged_in()
    address = f"/cases/{server.case(case).id}"
    path = f"{address}/{'bundle' if bundle else 'export'}"
    if format == "package":
        version = packages.list_contents(server, address, when, withhold or [], is_output=dry_run)
        # What goes out is the version that was listed, even if another is accepted meanwhile.
        when = when or {"version": version}
        if dry_run:
            return
    chosen = {**when, "format": format, "baseline": baseline, "language": language}
    chosen |= {"module": module, "branch": branch, "withhold": ",".join(withhold or ()) or None}
    response = server.send("GET", path, params=chosen, stream=True)
    disposition = response.headers.get("content-disposition", "")
    saved = files.save(packages.with_progress(server, response), output, disposition)
    losses = json.loads(response.headers.get("casewright-losses", "[]"))
    # The header holds as many as fit. The full list is always that of a conversion.
    if len(losses) < int(response.headers.get("casewright-loss-count", 0)):
        losses = server.send("GET", f"{path}/losses", params=chosen).json()["losses"]
    for loss in losses:
        warn(f"Not carried over: {loss}")
    if saved:
        warn(f"Saved {saved} ({saved.stat().st_size:,} bytes).")
