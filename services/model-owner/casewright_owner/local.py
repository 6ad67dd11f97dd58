"""What whoever holds the data can do without signing in."""

import secrets
from contextlib import closing
from functools import partial

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection

from casewright_core.approval.keys import KeyEntry, public_pem
from casewright_core.approval.receipts import key_id
from casewright_core.refusal import Refusal, explain
from casewright_core.timestamps import written
from casewright_owner.kernel import accounts
from casewright_owner.kernel.accounts import Account
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.hashing import HASHER
from casewright_owner.people.passwords import set_password
from casewright_owner.people.tokens import start_session
from casewright_owner.plans import signing_keys
from casewright_owner.settings import Settings
from casewright_owner.upgrading import upgrade
from casewright_wire.clock import now
from casewright_wire.messages.accounts import Password


def prepare(settings: Settings) -> str | None:
    """Migrates the database and creates `admin`. Returns a password that it had to invent."""

    def create_admin(db: Connection) -> str | None:
        if accounts.account(db, "admin"):
            return None
        password = settings.admin_password or secrets.token_urlsafe(12)
        accounts.add_account(db, Account("admin", _hashed(password), True, written(now())))
        return None if settings.admin_password else password

    with closing(Database(settings, patient=True)) as database:
        database.write_now(partial(upgrade, settings=settings)).require_own()
        return database.write_now(create_admin)


def reset_password(settings: Settings, username: str, password: str) -> None:
    """Also enables the account, since this is the way back in when there is no other."""

    def work(db: Connection) -> None:
        set_password(db, username, _hashed(password))
        accounts.update(db, username, disabled=False)

    with closing(Database(settings, patient=True)) as database:
        database.write_now(partial(upgrade, settings=settings))
        database.write_now(work)


def key_ids(settings: Settings) -> list[str]:
    """Of the signing keys so far, oldest first."""
    with closing(Database(settings, patient=True)) as database:
        database.write_now(partial(upgrade, settings=settings))
        return [each.id for each in database.write_now(signing_keys.listed)]


def change_key(settings: Settings, old: Ed25519PrivateKey | None, new: Ed25519PublicKey) -> None:
    """With no `old` key to vouch for it, the new one follows a break."""

    def work(db: Connection) -> None:
        known = [each.id for each in signing_keys.listed(db)]
        # Then this finishes a change that was interrupted.
        if known[-1:] == [key_id(new)]:
            return
        if key_id(new) in known:
            raise Refusal("invalid-request", "That key has been retired.", "Give a new one.")
        entry = KeyEntry(public_key=public_pem(new).decode(), since=now(), how="replaced")
        if old:
            signing_keys.enrol(db, public_pem(old.public_key()).decode(), now())
            entry = KeyEntry.rotated(old, new, now())
        signing_keys.add(db, entry)

    with closing(Database(settings, patient=True)) as database:
        database.write_now(partial(upgrade, settings=settings))
        database.write_now(work)


def open_session(settings: Settings, username: str) -> str:
    def work(db: Connection) -> str:
        return start_session(db, accounts.existing(db, username), now()).secret

    with closing(Database(settings)) as database:
        return database.write_now(work)


def _hashed(password: str) -> str:
    try:
        return HASHER.hash(TypeAdapter(Password).validate_python(password))
    except ValidationError as error:
        detail = f"The password cannot be used: {explain(error)}."
        raise Refusal("invalid-request", detail, "Choose another.") from None
