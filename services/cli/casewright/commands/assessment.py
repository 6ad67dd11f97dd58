"""`casewright assessment`."""

import typer

from casewright.commands.arguments import CaseName


def assessment(name: CaseName) -> None:
    """Show the assessors' verdicts, their open nonconformities and their sign-offs.

    Exits with 0 when every claim is accepted and no nonconformity is open, 1 otherwise, 2 when it
    cannot tell.
    """
    from casewright.client.server import Server
    from casewright.client.statuses import label
    from casewright.client.terminal import counted, heading, local, say
    from casewright_core.assessment.sign_offs import CONCLUSIONS, SignOff
    from casewright_core.queries.paging import Page
    from casewright_wire.messages.assessment import Verdicts
    from casewright_wire.messages.comments import Threads

    server = Server.logged_in()
    case = f"/cases/{server.case(name).id}"
    verdicts = server.whole(Verdicts, f"{case}/verdicts")
    raised = server.whole(Threads, f"{case}/comments", nonconformity=True, state="open")
    tally = verdicts.tally
    say(
        f"Version {verdicts.accepted_version} has {counted(tally.claims, 'claim')}: "
        f"{tally.in_words()}."
    )
    remarks = [
        e for e in verdicts.items if (e.verdict, e.state) != ("accepted", "current") and e.subject
    ]
    if remarks:
        heading("Verdicts that need attention")
    for each in remarks:
        said = CONCLUSIONS[each.verdict] + (", lapsed" if each.state == "lapsed" else "")
        named = label(each.element, each.subject.name if each.subject else "")
        say(
            (named, "cyan"),
            f"  {said} ({each.assessor}, version {each.version})  {each.note}".rstrip(),
            indent=2,
        )
    heading(f"Open nonconformities: {raised.total}")
    for thread in raised.items:
        if found := thread.nonconformity:
            due = found.due and f"due {found.due}{', overdue' if thread.overdue else ''}"
            about = ", ".join(filter(None, (found.severity, found.assignee, due)))
            say(
                (found.label, "cyan"),
                f" on {thread.quote.name or thread.subject_id} ({about})  {thread.text}",
                indent=2,
            )
    for signed in server.whole(Page[SignOff], f"{case}/sign-offs").items:
        heading(
            f"{signed.statement.baseline} (version {signed.statement.version}): "
            f"{CONCLUSIONS[signed.verdict]}"
        )
        say(f"{signed.assessor}, {local(signed.signed_at)}: {signed.conclusion}", indent=2)
        for condition in signed.conditions:
            say(f"Condition: {condition}", indent=2)
    if (
        raised.total
        or not tally.claims
        or tally.accepted < tally.claims
        or any(e.verdict != "accepted" for e in remarks)
    ):
        raise typer.Exit(1)
