"""Signing in, users and tokens."""

import asyncio
import secrets
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.access import identify, require_person
from casewright_owner.owner import Owner, new_id
from casewright_owner.store import accounts, cases
from casewright_owner.store.accounts import Account, Caller
from casewright_wire.bus import Done
from casewright_wire.messages import accounts as messages
from casewright_wire.messages.calls import Credential

HASHER = PasswordHasher()
_SESSION_LIFE = timedelta(hours=12)


def _secret(kind: str) -> str:
    return f"cw_{kind}_{secrets.token_urlsafe(32)}"


@cache
def _decoy() -> str:
    return HASHER.hash(secrets.token_hex())


def _is_password(account: Account | None, password: str) -> bool:
    # An unknown user costs the same time as a known one.
    try:
        return HASHER.verify((account and account.password_hash) or _decoy(), password)
    except VerificationError:
        return False


def start_session(db: Connection, username: str, now: datetime) -> messages.Session:
    secret, expires_at = _secret("session"), now + _SESSION_LIFE
    session = Caller(
        new_id("ses"), username, "session", None, None, "draft", written(now), written(expires_at)
    )
    accounts.add_credential(db, session, secret)
    return messages.Session(secret=secret, username=username, expires_at=expires_at)


async def sign_in(owner: Owner, call: messages.SignIn) -> messages.Session:
    account = await owner.database.read(lambda db: accounts.account(db, call.username))
    if not await asyncio.to_thread(_is_password, account, call.password):
        raise Refusal("unauthenticated", "The user name or the password is wrong.", "Try again.")
    return await owner.database.write(lambda db: start_session(db, call.username, owner.clock()))


def _person(owner: Owner, db: Connection, credential: Credential) -> Caller:
    caller = identify(db, credential, owner.now())
    require_person(caller)
    return caller


async def sign_out(owner: Owner, call: messages.SignOut) -> Done:
    def work(db: Connection) -> Done:
        caller = _person(owner, db, call.credential)
        accounts.remove_credential(db, caller.username, caller.id)
        return Done()

    return await owner.database.write(work)


async def who_is_calling(owner: Owner, call: messages.Identify) -> messages.Identity:
    def work(db: Connection) -> messages.Identity:
        caller = identify(db, call.credential, owner.now())
        account = accounts.account(db, caller.username)
        return messages.Identity(
            username=caller.username,
            site_admin=bool(account and account.site_admin),
            kind=caller.kind,
            token_name=caller.name,
            access=caller.access,
        )

    return await owner.database.read(work)


async def create_user(owner: Owner, call: messages.CreateUser) -> messages.User:
    def check(db: Connection) -> None:
        account = accounts.account(db, _person(owner, db, call.credential).username)
        if not (account and account.site_admin):
            raise Refusal("forbidden", "Only a site admin creates users.", "Ask a site admin.")
        if accounts.account(db, call.username):
            raise Refusal("already-exists", f"There is already a user {call.username}.")

    def work(db: Connection) -> messages.User:
        check(db)
        accounts.add_account(db, Account(call.username, password_hash, False, owner.now()))
        return messages.User(username=call.username, site_admin=False)

    await owner.database.read(check)
    password_hash = await asyncio.to_thread(HASHER.hash, call.password)
    return await owner.database.write(work)


async def issue_token(owner: Owner, call: messages.IssueToken) -> messages.IssuedToken:
    def work(db: Connection) -> messages.IssuedToken:
        username = _person(owner, db, call.credential).username
        for case_id in call.cases or ():
            if cases.membership(db, username, case_id) is None:
                raise Refusal("not-found", f"{username} is a member of no case {case_id[:80]!r}.")
        token = Caller(
            new_id("tok"), username, call.kind, call.name, call.cases, call.access, owner.now()
        )
        secret = _secret(call.kind)
        accounts.add_credential(db, token, secret)
        return messages.IssuedToken.model_validate(asdict(token) | {"token": secret})

    return await owner.database.write(work)


async def list_tokens(owner: Owner, call: messages.ListTokens) -> Page[messages.Token]:
    def work(db: Connection) -> list[Caller]:
        return accounts.tokens(db, _person(owner, db, call.credential).username)

    return Page[messages.Token](**call.page(await owner.database.read(work), asdict))


async def revoke_token(owner: Owner, call: messages.RevokeToken) -> Done:
    def work(db: Connection) -> Done:
        caller = identify(db, call.credential, owner.now())
        if caller.id != call.token_id:
            require_person(caller)
        if not accounts.remove_credential(db, caller.username, call.token_id):
            raise Refusal("not-found", f"{caller.username} has no token {call.token_id[:80]!r}.")
        return Done()

    return await owner.database.write(work)
