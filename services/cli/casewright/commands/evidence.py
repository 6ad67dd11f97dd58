"""`casewright evidence`: sync, list and get."""

import re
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
    upload: Annotated[bool, typer.Option("--upload", help="Also send the files.")] = False,
    promote: Annotated[
        bool, typer.Option("--promote", help="Apply what a standing approval covers.")
    ] = False,
    solutions: Annotated[
        list[str] | None,
        typer.Option("--solution", help="Only this one, by id or name. May be repeated."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what differs.")] = False,
) -> None:
    """Hash and judge the files that solutions cite, and stage what changed.

    Exits with 1 when a file does not pass or cannot be read, with 2 on an error, and otherwise
    with 0, also when changes wait for a person.
    """
    from casewright.client.evidence import LocalEvidence
    from casewright.client.server import Server
    from casewright.client.sync_differences import Comparison
    from casewright.client.syncing import Sync
    from casewright.client.terminal import say
    from casewright.client.uploading import Uploader
    from casewright_core.evidence.expected_tests import LIST_NAME
    from casewright_wire.messages.accounts import Identity

    server = Server.logged_in()
    me = server.get(Identity, "/me")
    if not dry_run and me.kind != "automation":
        detail = "Evidence is synced with an automation token, so that it is attributed to one."
        raise Refusal("forbidden", detail, "Set CASEWRIGHT_TOKEN to one, or use --dry-run.")
    case = server.case(name)
    comparison = Comparison(server, case, LocalEvidence(root), solutions or ())
    uploader = Uploader(server, f"/cases/{case.id}")
    if upload and not dry_run:
        comparison.upload(uploader)
    found = comparison.differences()
    if not (found.changed or found.staged_by_others):
        say("No digest has changed.")
    if not dry_run:
        for digest in filter(None, (reading.tests for reading in found.changed.values())):
            uploader.send(LIST_NAME, found.test_lists[digest], digest)
        run = Sync(server, f"/cases/{case.id}", found)
        if promote:
            run.promote(me.token_id)
        else:
            run.stage()
    if found.faults:
        raise typer.Exit(1)


_Accepted = Annotated[bool, typer.Option("--accepted", help="Leave the draft out.")]


def list_evidence(name: CaseName, accepted: _Accepted = False) -> None:
    """List each solution with its result, and whether the case has its file."""
    from casewright.client.server import Server
    from casewright.client.terminal import table
    from casewright_wire.messages.reports import Register

    server = Server.logged_in()
    path = f"/cases/{server.case(name).id}/evidence"
    rows = [
        (e.name or e.id, e.holding, e.result, "expired" * e.expired, e.location, e.summary)
        for e in server.whole(Register, path, view="accepted" if accepted else None).items
    ]
    table(("Solution", "Has", "Result", "", "Location", "Summary"), rows)


def get(
    name: CaseName,
    solution: Annotated[str, typer.Argument(help="Its id or name, or a file's digest.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file or folder, or - for stdout.")
    ] = None,
    accepted: _Accepted = False,
) -> None:
    """Download a solution's file. For a folder, that is the list of its files' digests."""
    from casewright.client import files
    from casewright.client.server import Server
    from casewright.client.terminal import warn
    from casewright_wire.messages.reports import Register

    server = Server.logged_in()
    case, digest = f"/cases/{server.case(name).id}", solution
    if not re.fullmatch("sha256:[0-9a-f]{64}", solution):
        register = server.whole(Register, f"{case}/evidence", view="accepted" if accepted else None)
        found = [e for e in register.items if e.id == solution]
        found = found or [e for e in register.items if e.name == solution]
        if len(found) != 1 or not found[0].file:
            detail = f"No one solution is called {solution!r} and has a file."
            raise Refusal("not-found", detail, "`casewright evidence list` shows which have one.")
        digest = found[0].digest
    response = server.send("GET", f"{case}/files/{digest}", stream=True)
    disposition = response.headers.get("content-disposition", "")
    if saved := files.save(server.pieces(response), output, disposition):
        warn(f"Saved {saved}.")
