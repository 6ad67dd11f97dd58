"""`casewright evidence sync`."""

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
        bool, typer.Option("--promote", help="Apply what a standing approval covers.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what differs.")] = False,
) -> None:
    """Hash the files that solutions cite, and stage the digests that changed.

    Exits with 0 also when digests wait for a person, 1 when a file cannot be read or recorded, and
    2 on an error.
    """
    from casewright.client.server import Server
    from casewright.client.sync_differences import differences
    from casewright.client.syncing import Sync
    from casewright.client.terminal import say
    from casewright_wire.messages.accounts import Identity

    server = Server.logged_in()
    me = server.get(Identity, "/me")
    if not dry_run and me.kind != "automation":
        detail = "Evidence is synced with an automation token, so that it is attributed to one."
        raise Refusal("forbidden", detail, "Set CASEWRIGHT_TOKEN to one, or use --dry-run.")
    case = server.case(name)
    found = differences(server, case, root)
    if not (found.changed or found.staged_by_others):
        say("No digest has changed.")
    run = Sync(server, f"/cases/{case.id}", found)
    if promote and not dry_run:
        run.promote(me.token_id)
    elif not dry_run:
        run.stage()
    if found.faults:
        raise typer.Exit(1)
