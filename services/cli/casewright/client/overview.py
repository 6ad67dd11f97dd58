"""Where a case on a server stands: its status, its findings and its draft."""

from typing import Any, Literal

from casewright.client.draft_output import show_findings, show_group
from casewright.client.server import Server
from casewright.client.statuses import differ, show_other_view, show_status
from casewright.client.terminal import counted, heading, local, say
from casewright_core.queries.answers import CaseStatus, Findings
from casewright_core.refusal import Refusal
from casewright_wire.messages.cases import Case
from casewright_wire.messages.drafts import Draft

_FINDINGS_SHOWN = 20
_WITH_DRAFT = "Status if the whole draft were promoted"


def show_earlier(server: Server, case: Case, when: dict[str, Any]) -> CaseStatus:
    """`when` names a version or a baseline. Returns the status that it had."""
    judged = server.get(CaseStatus, f"/cases/{case.id}/status", **when)
    say((case.name, "bold"), "  ", (case.id, "cyan"))
    show_status(f"Status of version {judged.accepted_version} as of {local(judged.as_of)}", judged)
    return judged


def show_present(server: Server, case: Case, view: Literal["accepted", "working"]) -> CaseStatus:
    """Returns the status of that view."""
    path, sees_draft = f"/cases/{case.id}", case.role != "assessor"
    accepted = working = server.get(CaseStatus, f"{path}/status", view="accepted")
    if sees_draft or view == "working":
        working = server.get(CaseStatus, f"{path}/status", view="working")
    # The server then answers for the accepted case, which must not pass for the draft.
    if view == "working" and (error := working.draft_error):
        detail = f"Group {error.group_id} cannot be applied: {error.detail}"
        raise Refusal("draft-conflict", detail, error.next_action)

    say((case.name, "bold"), "  ", (case.id, "cyan"))
    say(f"Accepted version {case.accepted_version}, {case.accepted_digest}", wrap=False)
    mcp, review = ("on" if on else "off" for on in (case.consent.mcp, case.consent.ai_review))
    say(f"Your role is {case.role}. MCP access is {mcp}, AI review is {review}.")
    _show_counts(server.get(Findings, f"{path}/findings", view="accepted", limit=1))
    as_accepted = f"Status of accepted version {accepted.accepted_version}"
    if view == "working":
        show_status(_WITH_DRAFT, working)
        show_other_view(as_accepted, accepted, working)
    else:
        show_status(as_accepted, accepted)
        if differ(accepted, working):
            show_other_view(_WITH_DRAFT, working, accepted)
    if sees_draft:
        _show_draft(server, case)
    return working if view == "working" else accepted


def _show_counts(found: Findings, indent: int = 0) -> None:
    problems = counted(found.counts.problems, "problem")
    advisories = counted(found.counts.advisories, "advisory", "advisories")
    say(f"The {found.view} case has {problems} and {advisories}.", indent=indent)


def _show_draft(server: Server, case: Case) -> None:
    found = server.get(Findings, f"/cases/{case.id}/findings", new=True, limit=_FINDINGS_SHOWN)
    draft = server.get(Draft, f"/cases/{case.id}/draft")
    groups = counted(len(draft.groups), "group") if draft.groups else "empty"
    heading(f"Draft at revision {draft.working_revision}: {groups}")
    if error := found.draft_error:
        say((f"Group {error.group_id} cannot be applied: {error.detail}", "red"), indent=2)
        say(error.next_action, indent=2)
    elif draft.groups:
        _show_counts(found, indent=2)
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
