"""Taking a person through a plan: read it, grant each approval, prove who they are."""

from collections.abc import Sequence
from typing import assert_never

import typer

from casewright.client.draft_output import show_changes, show_diff, show_findings, show_group, tally
from casewright.client.server import Server
from casewright.client.signing_in import as_person
from casewright.client.statuses import show_status_changes, show_top_moves
from casewright.client.terminal import ask, counted, heading, local, say, warn
from casewright_core.approval.evaluation import Result, result_of
from casewright_core.approval.plans import Approval, Plan
from casewright_core.drafts.groups import STATES_IN_WORDS
from casewright_core.refusal import Refusal
from casewright_wire.messages.accounts import Identity
from casewright_wire.messages.approvals import PlanOutlook
from casewright_wire.messages.cases import Case
from casewright_wire.messages.drafts import Draft

_SHORT_DIFF = 40


def approve(
    server: Server, case: Case, plan: Plan, chosen: Sequence[str] = (), *, with_diff: bool
) -> None:
    """Exits with 1 unless the plan was applied."""
    me = server.get(Identity, "/me")
    username = me.username
    _show_plan(server, case, plan, chosen, with_diff)
    say()
    if case.role not in ("approver", "admin"):
        detail = f"{username} is {case.role} in this case, and so may read a plan but not apply it."
        raise Refusal("forbidden", detail, "Ask an approver of the case.")
    outlook = server.get(PlanOutlook, f"/cases/{case.id}/plans/{plan.id}/outlook")
    if not outlook.can_apply:
        _show_result(case, result_of(outlook.diagnostics, outlook.conflicts))
        raise typer.Exit(1)
    if me.signs_in_with == "oidc":
        say(f"Nothing is changed yet. Approve the plan in a browser by {local(plan.expires_at)}:")
        say(f"{server.url}/cases/{case.id}/plans/{plan.id}", indent=2, wrap=False)
        raise typer.Exit(1)
    for approval in plan.required_approvals:
        answer = ask(f"{_question(approval, plan)} ({approval}) [y/N] ")
        if answer.strip().lower() not in ("y", "yes"):
            warn("Not approved. Nothing was changed.")
            raise typer.Exit(1)
    request = {
        "schema_version": 1,
        "plan_digest": plan.plan_digest,
        "granted_approvals": plan.required_approvals,
    }
    with as_person(server.url, username, server.token) as person:
        path = f"/cases/{case.id}/plans/{plan.id}/apply"
        result = person.call(Result, "POST", path, json=request)
        _show_result(case, result)
    if not result.passed:
        raise typer.Exit(1)


def _question(approval: Approval, plan: Plan) -> str:
    """Each approval has a question of its own, so that none is granted under another's words."""
    match approval:
        case "atomic-commit-approval":
            return f"Make exactly this version {plan.accepted_version + 1} of the accepted case?"
        case "accept-new-problems":
            problems = sum(finding.severity == "problem" for finding in plan.findings)
            return f"Accept the case with {counted(problems, 'new problem')}?"
        case "accept-lifted-doubt":
            return f"Lift the {counted(len(plan.lifted_doubts), 'doubt')} listed above?"
        case _:
            assert_never(approval)


def _show_plan(
    server: Server, case: Case, plan: Plan, chosen: Sequence[str], with_diff: bool
) -> None:
    action = {
        "revert": f"Revert to version {plan.revert_to}",
        "revised_file": "Take the revised file",
    }.get(plan.kind, f"Promote {counted(len(plan.groups), 'group')}")
    versions = f"version {plan.accepted_version} to version {plan.accepted_version + 1}"
    say((f"{action}: {case.name}, from {versions}", "bold"))
    show_status_changes(plan)
    titles = {}
    if plan.groups:
        heading("Groups")
        draft = server.get(Draft, f"/cases/{case.id}/draft")
        groups = {group.id: group for group in draft.groups}
        titles = {id: group.title for id, group in groups.items()}
        for id in filter(groups.__contains__, plan.groups):
            needed = chosen and id not in chosen
            show_group(
                groups[id],
                "Not chosen, but included: a chosen group needs it." if needed else "",
                titles,
            )
    heading(f"Changes: {tally(plan.changes)}")
    show_changes(plan.changes, titles)
    for title, severity in (("New advisories", "advisory"), ("New problems", "problem")):
        found = [finding for finding in plan.findings if finding.severity == severity]
        heading(f"{title}: {len(found) or 'none'}")
        show_findings(found, titles)
    for each in plan.left_out:
        mended = counted(len(each.finding_ids), "problem")
        state = STATES_IN_WORDS[each.state]
        left_out = f"“{each.title}” ({each.group_id}) would mend {mended}, but is left out."
        say((f"{left_out} It is {state}.", "yellow"), indent=2)
    heading(f"Lifted doubts: {len(plan.lifted_doubts) or 'none'}")
    for doubt in plan.lifted_doubts:
        say((doubt.cause, "bold red"), indent=2)
        say(doubt.detail, indent=6)
    if plan.suspect_count:
        heading(f"This makes {counted(plan.suspect_count, 'claim')} suspect")
        more = ", and more" if plan.suspect_count > len(plan.suspects) else ""
        say(", ".join(suspect.element for suspect in plan.suspects), more, indent=2)
    if plan.warnings:
        heading("Warnings")
    for warning in plan.warnings:
        say(warning, indent=2)
    heading("Exact change to the file")
    if with_diff or (lines := plan.diff.count("\n")) <= _SHORT_DIFF:
        show_diff(plan.diff)
    else:
        say(f"It has {lines:,} lines. To read them, run this again with --diff.", indent=2)
    heading(f"Plan {plan.id}")
    _show_facts(
        Digest=plan.plan_digest,
        Before=plan.project_state_digest,
        After=plan.result_digest,
        Expires=local(plan.expires_at),
    )
    say()
    # Once more, since a long plan has pushed the status changes off the screen.
    is_current = case.accepted_version == plan.accepted_version
    show_top_moves(plan.status_changes, case.status if is_current else None)


def _show_result(case: Case, result: Result) -> None:
    say()
    if result.passed:
        say((f"Applied. {case.name} is now at version {result.accepted_version}.", "bold green"))
    else:
        say(("The gate refused the plan.", "bold red"))
        for diagnostic in result.diagnostics:
            say((diagnostic.code, "red"), ": ", diagnostic.detail, indent=2)
        say(result.safe_next_action)
    if receipt := result.receipt:
        heading("Receipt")
        _show_facts(
            Version=str(receipt.version),
            Approver=receipt.approver,
            Approved=local(receipt.approved_at),
            Plan=receipt.plan_digest,
            Result=receipt.result_digest,
            Key=receipt.key_id,
            Signature=receipt.signature,
        )


def _show_facts(**facts: str) -> None:
    for label, fact in facts.items():
        say((label.ljust(11), "dim"), fact, indent=2, wrap=False)
