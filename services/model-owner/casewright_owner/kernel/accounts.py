"""Users, sessions and tokens."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, select

from casewright_core.digests import digest
from casewright_core.drafts.groups import Source
from casewright_core.refusal import Refusal
from casewright_owner.kernel.tables import credentials, user_groups, users
from casewright_wire.messages.accounts import Access, TokenKind

# What the id of a token begins with when it was issued here, and not by the issuer.
TOKEN_PREFIX = "tok"

_SOURCES: dict[str, Source] = {"agent": "mcp", "automation": "automation"}


@dataclass(frozen=True, slots=True)
class Caller:
    """One credential."""

    id: str
    username: str
    kind: TokenKind | Literal["session"]
    name: str | None
    # None is every case of the user.
    cases: list[str] | None
    access: Access
    created_at: str
    expires_at: str | None = None
    used_at: str | None = None
    # The cases whose admins have stopped it.
    stopped_in: list[str] | None = None
    lapses_at: str | None = None
    suspended: bool = False

    def has_lapsed(self, now: str) -> bool:
        return self.lapses_at is not None and self.lapses_at <= now

    @property
    def is_from_issuer(self) -> bool:
        return self.kind == "agent" and not self.id.startswith(TOKEN_PREFIX)

    def has_expired(self, now: str) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    @property
    def is_person(self) -> bool:
        return self.kind == "session"

    @property
    def source(self) -> Source:
        return _SOURCES.get(self.kind, "human")

    @property
    def agent(self) -> str | None:
        """The token's name, when it acts on its own account and not as its owner's hands."""
        return self.name if self.kind in ("agent", "automation") else None

    @property
    def group_token(self) -> str | None:
        """The token that its groups belong to. A person's own have none."""
        return self.id if self.agent else None


@dataclass(frozen=True, slots=True)
class Account:
    username: str
    password_hash: str | None
    site_admin: bool
    created_at: str
    issuer: str | None = None
    subject: str | None = None
    display_name: str | None = None
    disabled: bool = False
    signed_in_at: str | None = None
    shut_out_at: str | None = None
    lapses_at: str | None = None
    reminded_of: str | None = None


_CALLERS = select(*(credentials.c[field.name] for field in fields(Caller)))
BY_SECRET = _CALLERS.where(credentials.c.secret_digest == bindparam("digest"))


def account(db: Connection, username: str) -> Account | None:
    row = db.execute(select(users).where(users.c.username == username)).mappings().first()
    return Account(**row) if row else None


def existing(db: Connection, username: str) -> Account:
    if found := account(db, username):
        return found
    raise Refusal("not-found", f"There is no user {username[:80]!r}.", "Check the name.")


def account_of(db: Connection, issuer: str, subject: str) -> Account | None:
    row = db.execute(select(users).filter_by(issuer=issuer, subject=subject)).mappings().first()
    return Account(**row) if row else None


def everyone(db: Connection) -> list[Account]:
    found = (Account(**row) for row in db.execute(select(users)).mappings())
    return sorted(found, key=lambda each: each.username.casefold())


def add_account(db: Connection, new: Account) -> None:
    db.execute(users.insert(), asdict(new))


def update(db: Connection, username: str, **changed: Any) -> None:
    db.execute(users.update().where(users.c.username == username), changed)


def set_password(db: Connection, username: str, password_hash: str, keep: str = "") -> None:
    """Also ends the user's sessions, but for the one whose id is `keep`."""
    update(db, username, password_hash=password_hash)
    sessions = credentials.delete().filter_by(username=username, kind="session")
    db.execute(sessions.where(credentials.c.id != keep))


def shut_out(db: Connection, username: str, now: str) -> None:
    """Ends every session and token of the user, for good."""
    update(db, username, shut_out_at=now)
    db.execute(credentials.delete().filter_by(username=username))


def vouch_for(db: Connection, username: str, until: str) -> None:
    update(db, username, lapses_at=until)
    db.execute(credentials.update().filter_by(username=username), {"lapses_at": until})


def suspend_everyone(db: Connection) -> None:
    """Ends every session. Each token waits until its owner confirms it."""
    db.execute(credentials.delete().filter_by(kind="session"))
    own = credentials.c.id.startswith(TOKEN_PREFIX)
    db.execute(credentials.update().where(own), {"suspended": True})


def confirm(db: Connection, id: str) -> None:
    db.execute(credentials.update().filter_by(id=id), {"suspended": False})


def groups_of(db: Connection, username: str) -> list[str]:
    return sorted(db.scalars(select(user_groups.c.name).filter_by(username=username)))


def set_groups(db: Connection, username: str, names: Collection[str]) -> None:
    db.execute(user_groups.delete().filter_by(username=username))
    if names:
        db.execute(user_groups.insert(), [{"username": username, "name": n} for n in names])


def caller(db: Connection, secret: str) -> Caller | None:
    row = db.execute(BY_SECRET, {"digest": digest(secret.encode())}).mappings().first()
    return Caller(**row) if row else None


def add_credential(db: Connection, new: Caller, secret: str) -> None:
    row = asdict(new) | {"secret_digest": digest(secret.encode())}
    row["lapses_at"] = existing(db, new.username).lapses_at
    # One of the issuer's access tokens is stored again each time that it is verified.
    db.execute(credentials.delete().filter_by(secret_digest=row["secret_digest"]))
    db.execute(credentials.insert(), row)


def stopped_in(db: Connection, id: str) -> list[str] | None:
    stopped = select(credentials.c.stopped_in).where(credentials.c.stopped_in.is_not(None))
    found: list[str] | None = db.scalar(stopped.filter_by(id=id).limit(1))
    return found


def stop(db: Connection, id: str, case_id: str) -> None:
    # The admins of two cases may stop it at once, and each holds only their own case's lock.
    db.execute(select(credentials.c.id).filter_by(id=id).with_for_update())
    cases = [*(stopped_in(db, id) or ()), case_id]
    db.execute(credentials.update().filter_by(id=id), {"stopped_in": cases})


def note_use(db: Connection, secret: str, now: str) -> None:
    own = credentials.update().filter_by(secret_digest=digest(secret.encode()))
    db.execute(own, {"used_at": now})


def all_tokens(db: Connection, username: str) -> list[Caller]:
    """With the issuer's access tokens: of each agent, the latest."""
    query = _CALLERS.filter_by(username=username).where(credentials.c.kind != "session")
    rows = db.execute(query.order_by("created_at", "id")).mappings()
    return list({row["id"]: Caller(**row) for row in rows}.values())


def tokens(db: Connection, username: str) -> list[Caller]:
    query = _CALLERS.filter_by(username=username).where(credentials.c.id.startswith(TOKEN_PREFIX))
    return [Caller(**row) for row in db.execute(query.order_by("created_at", "id")).mappings()]


def set_token_cases(db: Connection, id: str, cases: list[str]) -> None:
    db.execute(credentials.update().where(credentials.c.id == id), {"cases": cases})


def remove_credential(db: Connection, username: str, id: str) -> None:
    db.execute(credentials.delete().filter_by(id=id, username=username))
