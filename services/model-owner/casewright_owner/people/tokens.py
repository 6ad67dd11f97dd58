"""Sessions and tokens."""

import logging
import secrets
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.access import require_person
from casewright_owner.kernel.accounts import Account, Caller
from casewright_owner.kernel.owner import Owner, id_for, new_id
from casewright_owner.kernel.tables import credentials
from casewright_owner.kernel.timers import prune
from casewright_owner.kernel.transactions import Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.bus import Done
from casewright_wire.messages import accounts as messages
from casewright_wire.messages.calls import Credential
from casewright_wire.messages.runs import IdentifyCaller

log = logging.getLogger(__name__)
SECRET_PREFIX = "cw_"
_SESSION_LIFE = timedelta(hours=12)
_TOKEN_DAYS = 90
_NOTED_EVERY = timedelta(minutes=5)

# The issuer's next access token for an agent takes over from its last where it was stopped.
_IS_NOT_NEEDED = credentials.c.stopped_in.is_(None) | credentials.c.id.startswith(
    accounts.TOKEN_PREFIX
)
prune("credentials", credentials.c.expires_at, _IS_NOT_NEEDED, after=timedelta(days=7))


class Uses:
    """Notes when each token was last used, without a write for every call."""

    def __init__(self, owner: Owner) -> None:
        self._owner, self._since = owner, owner.clock()
        self._noted = set[str]()

    async def note(self, credential: Credential) -> None:
        now, secret = self._owner.clock(), credential.secret
        if abs(now - self._since) > _NOTED_EVERY:
            self._since, self._noted = now, set()
        if credential.door != "cookie" and secret not in self._noted:
            self._noted.add(secret)
            write = partial(accounts.note_use, secret=secret, now=written(now))
            # The call itself has succeeded.
            with suppress(Refusal):
                await self._owner.database.write(write, "uses of tokens")


def _secret(kind: str) -> str:
    return f"{SECRET_PREFIX}{kind}_{secrets.token_urlsafe(32)}"


def described(account: Account) -> messages.Person:
    return messages.Person(
        username=account.username,
        display_name=account.display_name,
        site_admin=account.site_admin,
        signs_in_with="oidc" if account.issuer else "password",
    )


def start_session(db: Connection, account: Account, now: datetime) -> messages.Session:
    username = account.username
    if account.disabled:
        raise Refusal("forbidden", f"The account {username} is disabled.", "Ask a site admin.")
    secret, expires_at = _secret("session"), now + _SESSION_LIFE
    session = Caller(
        new_id("ses"), username, "session", None, None, "draft", written(now), written(expires_at)
    )
    accounts.add_credential(db, session, secret)
    accounts.update(db, username, signed_in_at=written(now))
    return messages.Session(secret=secret, username=username, expires_at=expires_at)


@handles(messages.SignOut)
async def sign_out(work: Work, call: messages.SignOut) -> Done:
    def decide(transaction: Transaction, caller: Caller) -> Done:
        accounts.remove_credential(transaction.db, caller.username, caller.id)
        return Done()

    return await work.commit_site(decide)


@handles(messages.Identify, IdentifyCaller)
async def who_is_calling(work: Work, _: messages.Identify) -> messages.Identity:
    def load(db: Connection, caller: Caller) -> messages.Identity:
        token = {"token_id": None if caller.is_person else caller.id, "token_name": caller.name}
        user = described(accounts.existing(db, caller.username))
        return messages.Identity.model_validate(asdict(caller) | dict(user) | token)

    return await work.read_site(load)


@handles(messages.IssueToken)
async def issue_token(work: Work, call: messages.IssueToken) -> messages.IssuedToken:
    longest = work.owner.settings.max_token_days
    days = call.expires_in_days or min(_TOKEN_DAYS, longest)

    def decide(transaction: Transaction, caller: Caller) -> Caller:
        db, username = transaction.db, caller.username
        if days > longest:
            raise Refusal("invalid-request", f"A token lasts at most {longest} days on this site.")
        for case_id in call.cases or ():
            if cases.membership(db, username, case_id) is None:
                raise Refusal("not-found", f"{username} is a member of no case {case_id[:80]!r}.")
        id = id_for(accounts.TOKEN_PREFIX, caller.id, call.idempotency_key)
        life = work.owner.now(), work.owner.after(timedelta(days))
        token = Caller(id, username, call.kind, call.name, call.cases, call.access, *life)
        if first := next((each for each in accounts.tokens(db, username) if each.id == id), None):
            if (first.kind, first.name, first.cases, first.access) != (
                call.kind,
                call.name,
                call.cases,
                call.access,
            ):
                raise Refusal("idempotency-key-reused", "This key was used for another token.")
            # Its secret was not kept, and never arrived. So it gets a new one.
            token = first
            accounts.remove_credential(db, username, id)
        transaction.publish_to_cases_of(username, "agent", username)
        accounts.add_credential(db, token, secret)
        return _own(db, username, id)

    secret = _secret(call.kind)
    token = await work.commit_site(decide)
    log.info("%s issued the %s token %s", token.username, token.kind, token.id)
    return messages.IssuedToken.model_validate(asdict(token) | {"token": secret})


@handles(messages.ListTokens)
async def list_tokens(work: Work, call: messages.ListTokens) -> Page[messages.Token]:
    def load(db: Connection, caller: Caller) -> list[Caller]:
        tokens = accounts.tokens(db, caller.username)
        return [token for token in tokens if not token.has_expired(work.owner.now())]

    return Page[messages.Token](**call.page(await work.read_site(load), asdict))


def _own(db: Connection, username: str, id: str) -> Caller:
    if token := next((each for each in accounts.tokens(db, username) if each.id == id), None):
        return token
    raise Refusal("not-found", f"{username} has no token {id[:80]!r}.")


@handles(messages.ConfirmToken)
async def confirm_token(work: Work, call: messages.ConfirmToken) -> Done:
    def decide(transaction: Transaction, caller: Caller) -> str:
        accounts.confirm(transaction.db, _own(transaction.db, caller.username, call.token_id).id)
        transaction.publish_to_cases_of(caller.username, "agent", caller.username)
        return caller.username

    log.info("%s confirmed the token %s", await work.commit_site(decide), call.token_id)
    return Done()


@handles(messages.RevokeToken)
async def revoke_token(work: Work, call: messages.RevokeToken) -> Done:
    def decide(transaction: Transaction, caller: Caller) -> str:
        db = transaction.db
        if caller.id != call.token_id and (caller.kind, caller.access) != ("personal", "draft"):
            require_person(caller)
        accounts.remove_credential(db, caller.username, _own(db, caller.username, call.token_id).id)
        transaction.publish_to_cases_of(caller.username, "agent", caller.username)
        return caller.username

    log.info("%s revoked the token %s", await work.commit_site(decide), call.token_id)
    return Done()
