"""`casewright cases`, `status` and `history`."""

from typing import Annotated

import typer

from casewright.commands.arguments import CaseName

_FINDINGS_SHOWN = 20


def cases(
    archived: Annotated[bool, typer.Option("--archived", help="List the archived ones.")] = False,
) -> None:
    """List your cases, and what is waiting in each."""
    from casewright.client.server import Server
    from casewright.client.terminal import say, table
    from casewright_core.queries.paging import Page
    from casewright_wire.messages.cases import Case

    rows = []
    for case in Server.logged_in().whole(Page[Case], "/cases", archived=archived).items:
        pending = (f"{n} {state.replace('_', ' ')}" for state, n in case.pending.items() if n)
        version = str(case.accepted_version)
        rows.append((case.id, version, case.role, ", ".join(pending) or "-", case.name))
    if rows:
        table(("ID", "VERSION", "ROLE", "DRAFT GROUPS", "NAME"), rows)
    elif archived:
        say("None of your cases is archived.")
    else:
        say("You have no cases yet. `casewright import FILE` makes one.")


def status(
    name: Annotated[
        str | None,
        typer.Argument(metavar="CASE", help="Its id or name. Without one, all are listed."),
    ] = None,
) -> None:
    """Show where a case stands. That is its version, its draft, and what the draft breaks."""
    from casewright.client.server import Server
    from casewright.client.showing import show_findings, show_group
    from casewright.client.terminal import counted, heading, say
    from casewright_core.queries.answers import Findings
    from casewright_wire.messages.drafts import Draft

    if name is None:
        cases()
        return
    server = Server.logged_in()
    case = server.case(name)
    say((case.name, "bold"), "  ", (case.id, "cyan"))
    say(f"Accepted version {case.accepted_version}, {case.accepted_digest}", wrap=False)
    mcp, review = ("on" if on else "off" for on in (case.consent.mcp, case.consent.ai_review))
    say(f"Your role is {case.role}. MCP access is {mcp}, AI review is {review}.")
    found = server.get(Findings, f"/cases/{case.id}/findings", new=True, limit=_FINDINGS_SHOWN)
    problems = counted(found.counts.problems, "problem")
    advisories = counted(found.counts.advisories, "advisory", "advisories")
    say(f"The {found.view} case has {problems} and {advisories}.")
    if case.role == "assessor":
        return
    draft = server.get(Draft, f"/cases/{case.id}/draft")
    groups = counted(len(draft.groups), "group") if draft.groups else "empty"
    heading(f"Draft at revision {draft.working_revision}: {groups}")
    if error := found.draft_error:
        say((f"Group {error.group_id} cannot be applied: {error.detail}", "red"), indent=2)
        say(error.next_action, indent=2)
    for group in draft.groups:
        show_group(group)
    if found.total:
        heading(f"New findings: {found.total:,}")
        show_findings(found.items)
    if found.next_cursor:
        say(f"and {found.total - len(found.items):,} more", indent=2)
    if draft.groups:
        ready = any(group.state == "ready" for group in draft.groups)
        promote = f"; `casewright promote {case.id}` plans the ready groups" if ready else ""
        say()
        say((f"`casewright diff {case.id}` shows the changes{promote}.", "dim"))


def history(name: CaseName) -> None:
    """List the audit log, oldest first. It holds each version and each change of access."""
    from casewright.client.server import Server
    from casewright.client.terminal import local, table
    from casewright_core.approval.audit import AuditEntry
    from casewright_core.queries.paging import Page

    server = Server.logged_in()
    entries = server.whole(Page[AuditEntry], f"/cases/{server.case(name).id}/history").items
    rows = [(str(e.version or "-"), local(e.at), e.actor, e.summary) for e in entries]
    table(("VERSION", "TIME", "BY", "WHAT"), rows)
