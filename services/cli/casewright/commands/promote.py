"""`casewright promote` and `revert`."""

from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import CaseName, LinkDirection
from casewright_core.refusal import Refusal

WithDiff = Annotated[bool, typer.Option("--diff", help="Print the file's diff, however long.")]


def promote(
    name: CaseName,
    groups: Annotated[
        list[str] | None,
        typer.Option("--group", metavar="ID", help="This group and all it needs. May be repeated."),
    ] = None,
    revised: Annotated[
        list[Path] | None,
        typer.Option(
            "--file", metavar="REVISED", help="Take this edited export instead. May be repeated."
        ),
    ] = None,
    direction: LinkDirection = None,
    base_version: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="The version that the file was exported from. By default, the closest one. "
            "Give the latest to overwrite what was accepted since.",
        ),
    ] = None,
    with_diff: WithDiff = False,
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
    if base_version and not revised:
        raise typer.BadParameter("it goes with --file.", param_hint="--base-version")
    server = Server.logged_in()
    case = server.case(name)
    path = f"/cases/{case.id}/plans"
    if revised:
        given = {"base_version": base_version, "direction": direction}
        form = {name: value for name, value in given.items() if value}
        try:
            plan = server.call(Plan, "POST", path, files=files.parts(revised), data=form)
        except Refusal as refusal:
            if refusal.code != "stale-file":
                raise
            raise _stale(refusal, case.id, revised[0]) from None
    else:
        plan = server.call(Plan, "POST", path, json={"groups": groups or None})
    approve(server, case, plan, groups or (), with_diff=with_diff)


def _stale(refusal: Refusal, case_id: str, path: Path) -> Refusal:
    """Lists what the file would undo, and words the way on as commands."""
    from casewright.client.terminal import counted, heading, say

    facts = refusal.facts
    base, latest, count = facts["base_version"], facts["accepted_version"], facts["undoes_count"]
    heading(f"Changes since version {base} that the file would undo: {count:,}")
    for undone in facts["undoes"]:
        say((f"version {undone['version']}  ", "dim"), undone["summary"], indent=2)
    if count > len(facts["undoes"]):
        say(f"and more; `casewright diff {case_id} {base}` shows them all", indent=2)
    say()
    return Refusal(
        "stale-file",
        f"{path} is stale: its base is version {base}, and the latest is {latest}. Taking it would "
        f"undo {counted(count, 'accepted change')}. Nothing was changed. (stale-file)",
        f"Stage only its own changes with `casewright push FILE --case {case_id} --base-version "
        f"{base}`. If you do mean to undo that, add `--base-version {latest}` here.",
    )


def revert(
    name: CaseName,
    version: Annotated[int, typer.Argument(min=1, help="`casewright history` lists them.")],
    reason: Annotated[str, typer.Option(help="Why, for the history and the groups' authors.")] = "",
    with_diff: WithDiff = False,
) -> None:
    """Accept an earlier version again, as a new version. It is approved as a promotion is."""
    from casewright.client.approving import approve
    from casewright.client.server import Server
    from casewright_core.approval.plans import Plan

    server = Server.logged_in()
    case = server.case(name)
    plan = server.call(
        Plan, "POST", f"/cases/{case.id}/plans", json={"revert_to": version, "reason": reason}
    )
    approve(server, case, plan, with_diff=with_diff)
