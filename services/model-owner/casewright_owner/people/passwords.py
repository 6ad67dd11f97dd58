"""Signing in with a password, and changing one."""

import asyncio
import hmac
import logging
import secrets

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.kernel import accounts
from casewright_owner.kernel.accounts import Account, Caller
from casewright_owner.kernel.hashing import matches
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.transactions import Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.people import guesses
from casewright_owner.people.throttle import PasswordAttempts
from casewright_owner.people.tokens import start_session
from casewright_wire.bus import Done
from casewright_wire.messages import accounts as messages

log = logging.getLogger(__name__)
# Guesses take turns as the writes to one case do, so that no stranger holds up the real cases.
_GUESSES = "guesses"


@handles(messages.SignIn)
async def sign_in(work: Work, call: messages.SignIn) -> messages.PasswordSession:
    if not work.owner.settings.password_sign_in:
        raise Refusal("forbidden", "This site takes no passwords.", "Use single sign-on.")
    wrong = Refusal("unauthenticated", "The user name or the password is wrong.", "Try again.")
    attempts = await work.owner.database.read(lambda db: _attempts_of(db, call, work.owner.now()))
    checked = await _check(work.owner, attempts, call.password)
    if checked is None:
        raise wrong

    def decide(db: Connection) -> messages.PasswordSession:
        account = _still(db, checked)
        if account is None:
            raise wrong
        session = start_session(db, account, work.owner.clock())
        nonce = secrets.token_urlsafe(16)
        return messages.PasswordSession(**dict(session), device=_device(account, nonce))

    # Not `work.commit_site`, which admits a caller: nobody is one yet, and no case changes.
    session = await work.owner.database.write(decide)
    log.info("%s signed in with a password", call.username)
    return session


@handles(messages.ChangePassword)
async def change_password(work: Work, call: messages.ChangePassword) -> Done:
    def session(db: Connection, caller: Caller) -> PasswordAttempts:
        require_local(db, caller.username)
        return PasswordAttempts(caller.username, caller.id, known=True)

    # Not 401, which tells a client that its session has ended.
    wrong = Refusal("invalid-request", "The current password is wrong.", "Try again.")
    attempts = await work.read_site(session)
    checked = await _check(work.owner, attempts, call.current_password)
    if checked is None:
        raise wrong
    password_hash = await work.owner.hashing.hash(attempts.source, call.new_password)

    def decide(transaction: Transaction, caller: Caller) -> Done:
        db = transaction.db
        if _still(db, checked) is None:
            raise wrong
        set_password(db, caller.username, password_hash, keep=attempts.source)
        return Done()

    done = await work.commit_site(decide)
    log.info("%s changed their password", attempts.username)
    return done


def set_password(db: Connection, username: str, password_hash: str, keep: str = "") -> None:
    require_local(db, username)
    accounts.set_password(db, username, password_hash, keep)
    guesses.forget(db, username)


def require_local(db: Connection, username: str) -> None:
    if accounts.existing(db, username).issuer:
        detail = f"{username} uses single sign-on, and has no password here."
        raise Refusal("invalid-request", detail, "Change it at the identity provider.")


def _device(account: Account, nonce: str) -> str:
    """Keyed by the password's hash, so that it needs no storing and lapses with the password."""
    mark = hmac.digest(str(account.password_hash).encode(), nonce.encode(), "sha256")
    return f"{nonce}.{mark.hex()}"


def _attempts_of(db: Connection, call: messages.SignIn, now: str) -> PasswordAttempts:
    account, shown = accounts.account(db, call.username), call.known_by or ""
    token, nonce = accounts.caller(db, shown), shown.partition(".")[0]
    if account and account.password_hash:
        if hmac.compare_digest(shown.encode(), _device(account, nonce).encode()):
            return PasswordAttempts(call.username, nonce, known=True)
        theirs = token and token.username == call.username and token.kind == "personal"
        if token and theirs and not token.has_expired(now):
            return PasswordAttempts(call.username, token.id, known=True)
    return PasswordAttempts(call.username, call.address, known=False)


async def _check(owner: Owner, attempts: PasswordAttempts, password: str) -> Account | None:
    """A guess counts as wrong until it proves right, so guessing at once gains nothing."""

    def charge(db: Connection) -> Account | None:
        attempts.require_allowance(db, owner.clock())
        attempts.count(db, owner.clock(), 1)
        return accounts.account(db, attempts.username)

    def refund(db: Connection) -> None:
        attempts.count(db, owner.clock(), -1)

    # Outside the unit of work: a wrong guess must stay counted although its call is refused.
    # Whoever has no guess left neither waits nor writes.
    await owner.database.read(lambda db: attempts.require_allowance(db, owner.clock()))
    async with owner.hashing.turn(attempts.source):
        account = await owner.database.write(charge, _GUESSES)
        if await asyncio.to_thread(matches, account.password_hash if account else None, password):
            await owner.database.write(refund, _GUESSES)
            return account
    # A name that is nobody's may be a password in the wrong box.
    log.info("a wrong password was given for %s", account.username if account else "nobody")
    return None


def _still(db: Connection, checked: Account) -> Account | None:
    """The account as it is now, unless its password changed while that was being checked."""
    account = accounts.existing(db, checked.username)
    return account if account.password_hash == checked.password_hash else None
