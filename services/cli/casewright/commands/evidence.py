"""`casewright evidence sync` and `casewright impact`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from casewright.commands.arguments import CaseName
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.refusal import Refusal

if TYPE_CHECKING:
    from casewright.client.server import Server

_TRIES = 20


def sync(
    name: CaseName,
    root: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="Where locations start from.")
    ] = Path(),
    promote: Annotated[bool, typer.Option(help="Apply it under a standing approval.")] = False,
    dry_run: Annotated[bool, typer.Option(help="Only say what differs.")] = False,
) -> None:
    """Hash the files that solutions cite, and stage the digests that changed."""
    from casewright.client.server import Server
    from casewright.client.terminal import counted, say
    from casewright_wire.messages.accounts import Identity

    server = Server.logged_in()
    if not dry_run and server.get(Identity, "/me").kind != "automation":
        detail = "Evidence is synced with an automation token, so that it is attributed to one."
        raise Refusal("forbidden", detail, "Set CASEWRIGHT_TOKEN to one, or use --dry-run.")
    case = f"/cases/{server.case(name).id}"
    operations, faults = _differences(server, case, root)
    if operations and not dry_run:
        say(f"Staged {counted(len(operations), 'digest')} as {_stage(server, case, operations)}.")
    elif not operations:
        say("No digest has changed.")
    if promote and not dry_run:
        _promote(server, case)
    if faults:
        raise typer.Exit(1)


def _differences(server: Server, case: str, root: Path) -> tuple[list[dict[str, str]], int]:
    from casewright.client.evidence import digest_of, is_local
    from casewright.client.terminal import say
    from casewright_core.queries.answers import Elements

    operations, faults = [], 0
    # Against working, so that a change which is still waiting is not staged twice.
    for solution in server.whole(Elements, f"{case}/elements", role="solution").items:
        record = solution.evidence
        if not (record and record.location):
            continue
        told = f"{solution.id}  {record.location}: "
        if not is_local(record.location):
            say(told + "not a local file, left alone")
            continue
        try:
            digest = digest_of(root, record.location)
        except Refusal as refusal:
            say((told + refusal.detail, "red"))
            faults += 1
            continue
        if digest != record.digest:
            say(told + ("changed" if record.digest else "first digest"))
            operations.append({"type": "SetEvidence", "element": solution.id, "digest": digest})
    return operations, faults


def _stage(server: Server, case: str, operations: list[dict[str, str]]) -> str:
    from casewright_wire.messages.cases import Case
    from casewright_wire.messages.drafts import Revised

    def revise(path: str, **body: Any) -> Revised:
        """A digest says what a file holds whatever else was staged, so a retry is safe."""
        for _ in range(_TRIES):
            body["expected_working_revision"] = server.get(Case, case).working_revision
            try:
                return server.call(Revised, "POST", f"{case}/draft/groups{path}", json=body)
            except Refusal as refusal:
                if refusal.code != "stale-revision":
                    raise
        raise Refusal("stale-revision", "The draft kept changing.", "Run the sync again.")

    starts = range(0, len(operations), MAX_OPERATIONS)
    first, *rest = (operations[start : start + MAX_OPERATIONS] for start in starts)
    why = "The files that these solutions cite were hashed by `casewright evidence sync`."
    group = revise("", title="Update evidence digests", rationale=why, operations=first).group_id
    for batch in rest:
        revise(f"/{group}/operations", operations=batch)
    revise(f"/{group}/submit")
    return f"group {group}"


def _promote(server: Server, case: str) -> None:
    """Promotes all of this token's ready groups, those of an earlier run included."""
    from casewright.client.terminal import counted, say
    from casewright_core.approval.evaluation import Result
    from casewright_core.approval.plans import Plan
    from casewright_wire.messages.accounts import Identity
    from casewright_wire.messages.drafts import Draft

    me = server.get(Identity, "/me")
    groups = [
        group.id
        for group in server.get(Draft, f"{case}/draft").groups
        if (group.source, group.state) == ("automation", "ready")
        and (group.author, group.agent) == (me.username, me.token_name)
    ]
    if not groups:
        return
    plan = server.call(Plan, "POST", f"{case}/plans", json={"groups": groups})
    approval = {"schema_version": 1, "plan_digest": plan.plan_digest}
    body = approval | {"granted_approvals": ["atomic-commit-approval"]}
    result = server.call(Result, "POST", f"{case}/plans/{plan.id}/apply", json=body)
    if not result.passed:
        detail = " ".join(diagnostic.detail for diagnostic in result.diagnostics)
        raise Refusal("human-approval-required", detail, result.safe_next_action)
    suspect = counted(plan.suspect_count, "claim")
    say(f"Accepted as version {result.accepted_version}. It makes {suspect} suspect.")


def impact(name: CaseName) -> None:
    """List the accepted claims that need another look. Exits 1 if there are any."""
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
