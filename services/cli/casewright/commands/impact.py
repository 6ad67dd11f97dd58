"""`casewright impact`."""

import typer

from casewright.commands.arguments import AtBaseline, CaseName, EarlierVersion, moment


def impact(name: CaseName, version: EarlierVersion = None, at_baseline: AtBaseline = None) -> None:
    """List the accepted claims that need another look.

    Exits with 0 when there are none, 1 when there are some, 2 when it cannot tell.
    """
    from casewright.client.server import Server
    from casewright.client.statuses import label, word
    from casewright.client.terminal import counted, say
    from casewright_core.queries.answers import CaseStatus
    from casewright_wire.messages.impact import Impact

    when = moment(version, at_baseline)
    server = Server.logged_in()
    case = f"/cases/{server.case(name).id}"
    found = server.whole(Impact, f"{case}/impact", **when)
    judged = server.get(CaseStatus, f"{case}/status", view="accepted", limit=1, **when)
    for suspect in found.items:
        say((label(suspect.element, suspect.name), "cyan"), "  ", suspect.text)
        for reason in suspect.reasons:
            say(reason.detail, ("  " + " > ".join(reason.path), "dim"), indent=4)
        if suspect.more:
            say("and more reasons", indent=4)
    # Clearing a claim takes it off this list, even when a challenge to it stands.
    suspects = f"{counted(found.total, 'suspect claim')} in version {found.accepted_version}"
    say(f"{suspects}. The status of that version is ", word(judged.status), ".")
    if found.total:
        raise typer.Exit(1)
