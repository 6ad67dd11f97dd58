"""`casewright inbox`."""

from typing import Annotated

import typer


def inbox(
    everything: Annotated[bool, typer.Option("--all", help="Also what you have read.")] = False,
    last: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="At most N items.")] = 50,
    mark_read: Annotated[
        bool, typer.Option("--mark-read", help="Mark the items that are shown as read.")
    ] = False,
) -> None:
    """Show what needs you, in all your cases, newest first."""
    from casewright.client.server import Server
    from casewright.client.terminal import counted, local, say
    from casewright_wire.messages.inbox import Inbox

    server = Server.logged_in()
    found = server.get(Inbox, "/inbox", unread=not everything, limit=last)
    say(f"{counted(found.unread, 'unread item')}." if found.unread else "Nothing needs you.")
    for item in found.items:
        say()
        state = " (no longer waiting)" if item.settled else ""
        say("  " if item.read else "* ", (item.summary, "" if item.read else "bold"), state)
        if item.note:
            say(item.note, indent=2)
        say((item.case_name, "cyan"), (f", {local(item.at)}", "dim"), indent=2)
        say((server.url + item.link, "dim"), indent=2, wrap=False)
    if left := found.total - len(found.items):
        say()
        say(f"{counted(left, 'older item')} not shown. --last N shows more.")
    if mark_read:
        for item in found.items:
            if not item.read:
                server.send("POST", f"/inbox/{item.id}/read")
