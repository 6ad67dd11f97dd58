"""`casewright evidence sync` and `casewright impact`."""

from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import CaseName
from casewright_core.refusal import Refusal


def sync(
    name: CaseName,
    root: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="Where locations start from.")
    ] = Path(),
    promote: Annotated[
        bool, typer.Option("--promote", help="Apply it under a standing approval.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what differs.")] = False,
) -> None:
    """Hash the files that solutions cite, and stage the digests that changed."""
    from casewright.client import syncing
    from casewright.client.server import Server
    from casewright.client.terminal import counted, say
    from casewright_wire.messages.accounts import Identity

    server = Server.logged_in()
    if not dry_run and server.get(Identity, "/me").kind != "automation":
        detail = "Evidence is synced with an automation token, so that it is attributed to one."
        raise Refusal("forbidden", detail, "Set CASEWRIGHT_TOKEN to one, or use --dry-run.")
    case = f"/cases/{server.case(name).id}"
    operations, faults = syncing.differences(server, case, root)
    if operations and not dry_run:
        group = syncing.stage(server, case, operations)
        say(f"Staged {counted(len(operations), 'digest')} as group {group}.")
    elif not operations:
        say("No digest has changed.")
    if promote and not dry_run:
        syncing.promote(server, case)
    if faults:
        raise typer.Exit(1)


def impact(name: CaseName) -> None:
    """List the accepted claims that need another look.

    Exits with 0 when there are none, 1 when there are some, 2 when it cannot tell.
    """
    from casewright.client.server import Server
    from casewright.client.terminal import counted, say
    from casewright_wire.messages.impact import Impact

    server = Server.logged_in()
    found = server.whole(Impact, f"/cases/{server.case(name).id}/impact")
    for suspect in found.items:
        say((suspect.element, "cyan"), "  ", suspect.text)
        for reason in suspect.reasons:
            say(reason.detail, ("  " + " > ".join(reason.path), "dim"), indent=4)
    say(f"{counted(found.total, 'suspect claim')} in version {found.accepted_version}.")
    if found.total:
        raise typer.Exit(1)
