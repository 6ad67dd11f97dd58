"""`casewright rotate-key`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from casewright.commands.arguments import DEFAULT_DATA, Data, Database, require_database
from casewright_core.refusal import Refusal


def rotate_key(
    data: Data = DEFAULT_DATA,
    database: Database = None,
    lost: Annotated[
        bool, typer.Option("--lost", help="The old key is gone. Every bundle will show the break.")
    ] = False,
    new_key: Annotated[
        Path | None,
        typer.Option(metavar="PEM", help="A key of your own, which you then give to the gate."),
    ] = None,
) -> None:
    """Replace the signing key. Run it where the key and the data are; the server may be up.

    The old key signs for the new one, so whoever trusts the old one can verify what comes after.
    """
    from casewright.client.terminal import say
    from casewright_core.approval.receipts import key_id
    from casewright_gate import keys, settings
    from casewright_owner import local
    from casewright_owner.settings import Settings
    from casewright_wire.settings import load

    require_database(data, database)
    gate = load(settings.Settings, data=data)
    old = None if lost else keys.current(gate)
    if (
        lost
        and keys.id_in_place(gate)
        in local.key_ids(load(Settings, data=data, database=database))[-1:]
    ):
        raise Refusal(
            "invalid-request", "The key is in its place, and not lost.", "Leave out --lost."
        )
    try:
        with nullcontext(keys.read(new_key)) if new_key else keys.successor(gate) as new:
            local.change_key(load(Settings, data=data, database=database), old, new.public_key())
    except OSError as error:
        detail = f"The new key cannot be put in the old one's place: {error}."
        raise Refusal("invalid-request", detail, "Give one with --new-key.") from None
    say(f"The signing key is now {key_id(new.public_key())}", wrap=False)
    if new_key:
        say("Nothing can be approved until the gate has that file as its CASEWRIGHT_SIGNING_KEY.")
    if lost:
        say("Nothing vouches for it. Give its public half afresh to all who verify your bundles.")
    say("Make a new backup: the earlier ones hold the old key.")
