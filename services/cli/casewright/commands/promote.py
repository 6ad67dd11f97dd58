"""`casewright promote` and `revert`."""

from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import CaseName


def promote(
    name: CaseName,
    groups: Annotated[
        list[str] | None,
        typer.Option("--group", metavar="ID", help="This group and all it needs. May be repeated."),
    ] = None,
    revised: Annotated[
        Path | None,
        typer.Option("--file", metavar="REVISED", help="Take this edited export instead."),
    ] = None,
) -> None:
    """Make the ready groups part of the accepted case.

    Shows the plan, asks for each approval that it requires, then asks for your password.
    With single sign-on, it gives the plan's address in the browser instead.
    """
    from casewright.client import files
    from casewright.client.approving import approve
    from casewright.client.server import Server
    from casewright_core.approval.plans import Plan

    if groups and revised:
        raise typer.BadParameter("give either --group or --file.")
    server = Server.logged_in()
    case = server.case(name)
    path = f"/cases/{case.id}/plans"
    if revised:
        plan = server.call(Plan, "POST", path, files={"file": files.named(revised)})
    else:
        plan = server.call(Plan, "POST", path, json={"groups": groups or None})
    approve(server, case, plan, groups or ())


def revert(
    name: CaseName,
    version: Annotated[int, typer.Argument(min=1, help="`casewright history` lists them.")],
) -> None:
    """Accept an earlier version again, as a new version. It is approved as a promotion is."""
    from casewright.client.approving import approve
    from casewright.client.server import Server
    from casewright_core.approval.plans import Plan

    server = Server.logged_in()
    case = server.case(name)
    plan = server.call(Plan, "POST", f"/cases/{case.id}/plans", json={"revert_to": version})
    approve(server, case, plan)
