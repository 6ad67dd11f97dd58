"""`casewright history`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from casewright.commands.arguments import CaseName

if TYPE_CHECKING:
    from casewright.client.server import Server
    from casewright_core.approval.audit import EntryHead

Last = Annotated[
    int | None, typer.Option(min=1, max=100, metavar="N", help="Only the latest N entries.")
]


def history(name: CaseName, last: Last = None) -> None:
    """List the audit log, oldest first. It holds each version and each change of access."""
    from casewright.client.server import Server
    from casewright.client.terminal import local, table

    server = Server.logged_in()
    rows = []
    for entry in _entries(server, f"/cases/{server.case(name).id}/history", last):
        rows.append((str(entry.version or "-"), local(entry.at), entry.actor, entry.summary))
        rows += [("", "", "", f"  {line}") for line in _admitted(entry)]
    table(("VERSION", "TIME", "BY", "WHAT"), rows)


def _entries(server: "Server", path: str, last: int | None) -> Sequence["EntryHead"]:
    from casewright_core.approval.audit import AuditEntry, EntrySummary
    from casewright_core.queries.paging import Page

    if last is None:
        return server.whole(Page[AuditEntry], path).items
    return [
        server.get(AuditEntry, f"{path}/{each.sequence}") if each.abridged else each
        for each in reversed(server.get(Page[EntrySummary], f"{path}/summaries", limit=last).items)
    ]


def _admitted(entry: "EntryHead") -> Iterator[str]:
    """What the approver was warned of, and accepted."""
    from casewright_core.approval.audit_details import PlanApproved

    if isinstance(entry.details, PlanApproved):
        for problem in entry.details.accepted_problems:
            yield f"Accepted problem: {problem.message} [{problem.check}]"
        for doubt in entry.details.lifted_doubts:
            yield f"Lifted doubt: {doubt.detail}"
    elif "accept-new-problems" in entry.granted_approvals:
        # Release 0.1.0 recorded only the approval.
        yield "Accepted new problems, which this entry does not name."
