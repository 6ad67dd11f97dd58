"""Bringing the digests that a case records up to date with local files."""

from pathlib import Path
from typing import Any

from casewright.client.evidence import digest_of, is_local
from casewright.client.server import Server
from casewright.client.terminal import counted, say
from casewright_core.approval.evaluation import Result
from casewright_core.approval.plans import Plan
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.queries.answers import Elements
from casewright_core.refusal import Refusal
from casewright_wire.messages.cases import Case
from casewright_wire.messages.drafts import Draft, Revised

_TRIES = 20


def differences(server: Server, case: str, root: Path) -> tuple[list[dict[str, str]], int]:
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


def stage(server: Server, case: str, operations: list[dict[str, str]]) -> str:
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
    return str(group)


def promote(server: Server, case: str) -> None:
    """Promotes all of this token's ready groups, those of an earlier run included."""
    own = server.get(Draft, f"{case}/draft", mine=True).groups
    groups = [group.id for group in own if group.state == "ready"]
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
