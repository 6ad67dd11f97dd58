"""`casewright cases` and `status`."""

from typing import Annotated, Literal

import typer

from casewright.commands.arguments import AtBaseline, EarlierVersion, Required, moment


def cases(
    archived: Annotated[bool, typer.Option("--archived", help="List the archived ones.")] = False,
) -> None:
    """List your cases, the status of each accepted case, and what is waiting in its draft."""
    from casewright.client.server import Server
    from casewright.client.terminal import say, table
    from casewright_core.queries.paging import Page
    from casewright_core.status.values import in_words
    from casewright_wire.messages.cases import Case

    rows = []
    for case in Server.logged_in().whole(Page[Case], "/cases", archived=archived).items:
        pending = (f"{n} {state.replace('_', ' ')}" for state, n in case.pending.items() if n)
        version = str(case.accepted_version)
        judged = in_words(case.status) if case.status else "unknown"
        rows.append((case.id, version, judged, case.role, ", ".join(pending) or "-", case.name))
    if rows:
        table(("ID", "VERSION", "STATUS", "ROLE", "DRAFT GROUPS", "NAME"), rows)
    elif archived:
        say("None of your cases is archived.")
    else:
        say("You have no cases yet. `casewright import FILE` makes one.")


def status(
    name: Annotated[
        str | None,
        typer.Argument(metavar="CASE", help="Its id or name. Without one, all are listed."),
    ] = None,
    required: Required = None,
    view: Annotated[
        Literal["accepted", "working"],
        typer.Option(help="What to judge. working is as if the whole draft were promoted."),
    ] = "accepted",
    version: EarlierVersion = None,
    at_baseline: AtBaseline = None,
) -> None:
    """Show whether a case holds and what stands in its way, then its draft.

    Exits with 1 on a status worse than --require, 2 when it cannot tell, else 0.
    """
    from casewright.client import overview
    from casewright.client.server import Server
    from casewright.client.statuses import falls_short, show_requirement
    from casewright.client.terminal import say

    when = moment(version, at_baseline)
    if when and view == "working":
        raise typer.BadParameter("a version or a baseline has no draft.", param_hint="--view")
    if name is None:
        if required or when or view == "working":
            raise typer.BadParameter("name the case to judge.", param_hint="CASE")
        cases()
        return
    server = Server.logged_in()
    case = server.case(name)
    if when:
        judged = overview.show_earlier(server, case, when)
    else:
        judged = overview.show_present(server, case, view)
    if required:
        say()
        show_requirement(judged, required)
    if falls_short(judged, required):
        raise typer.Exit(1)
