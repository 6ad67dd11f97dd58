"""`casewright history`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from casewright.commands.arguments import CaseName

if TYPE_CHECKING:
    from casewright_core.approval.audit import AuditEntry


def history(name: CaseName) -> None:
    """List the audit log, oldest first. It holds each version and each change of access."""
    from casewright.client.server import Server
    from casewright.client.terminal import local, table
    from casewright_core.approval.audit import AuditEntry
    from casewright_core.queries.paging import Page

    server = Server.logged_in()
    rows = []
    for entry in server.whole(Page[AuditEntry], f"/cases/{server.case(name).id}/history").items:
        rows.append((str(entry.version or "-"), local(entry.at), entry.actor, entry.summary))
        rows += [("", "", "", f"  {line}") for line in _admitted(entry)]
    table(("VERSION", "TIME", "BY", "WHAT"), rows)


def _admitted(entry: "AuditEntry") -> Iterator[str]:
    """What the approver was warned of, and accepted."""
    for problem in entry.details.get("accepted_problems", ()):
        yield f"Accepted problem: {problem['message']} [{problem['check']}]"
    # Release 0.1.0 recorded only the approval.
    if (
        "accept-new-problems" in entry.granted_approvals
        and "accepted_problems" not in entry.details
    ):
        yield "Accepted new problems, which this entry does not name."
    for doubt in entry.details.get("lifted_doubts", ()):
        yield f"Lifted doubt: {doubt['detail']}"
