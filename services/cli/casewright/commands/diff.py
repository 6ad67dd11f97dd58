"""`casewright diff`."""

from typing import Annotated

import typer

from casewright.commands.arguments import CaseName
from casewright_core.refusal import Refusal


def diff(
    name: CaseName,
    start: Annotated[
        int | None, typer.Argument(min=1, metavar="FROM", help="An accepted version.")
    ] = None,
    end: Annotated[
        int | None, typer.Argument(min=1, metavar="TO", help="By default, the latest.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="ID", help="Only what this group of the draft touched.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Between versions: the unified diff of the file.")
    ] = False,
) -> None:
    """Show what the draft changes, word by word. With FROM, compare two versions instead."""
    from casewright.client.draft_output import show_changes, show_diff, tally
    from casewright.client.server import Server
    from casewright.client.terminal import say
    from casewright_core.queries.answers import Changes
    from casewright_core.queries.views import Comparison

    if start and group:
        raise typer.BadParameter("it is for the draft, not for versions.", param_hint="--group")
    if exact and not start:
        raise typer.BadParameter("it needs a version to start from.", param_hint="--exact")
    server = Server.logged_in()
    case = server.case(name)
    if start:
        versions = {"from_version": start, "to_version": end or case.accepted_version}
        compared = server.get(Comparison, f"/cases/{case.id}/compare", **versions)
        if exact:
            show_diff(compared.diff)
            return
        changes, what = compared.changes, f"from version {start} to {compared.to_version}"
    else:
        path = f"/cases/{case.id}/draft/changes"
        draft = server.whole(Changes, path, group_id=group, view="working")
        if error := draft.draft_error:
            detail = f"Group {error.group_id} cannot be applied: {error.detail}"
            raise Refusal("draft-conflict", detail, error.next_action)
        changes, what = draft.items, f"in the draft at revision {draft.working_revision}"
    say((f"Changes to {case.name} {what}: {tally(changes)}", "bold"))
    show_changes(changes)
