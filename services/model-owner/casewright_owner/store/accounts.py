"""Users, sessions and tokens."""

from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from casewright_core.digests import digest
from casewright_owner.store.tables import credentials, users
from casewright_wire.messages.accounts import Access, TokenKind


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

    @property
    def is_person(self) -> bool:
        return self.kind == "session"

    @property
    def agent(self) -> str | None:
        """The token's name, when it acts on its own account and not as its owner's hands."""
        return self.name if self.kind in ("agent", "automation") else None


@dataclass(frozen=True, slots=True)
class Account:
    username: str
    password_hash: str | None
    site_admin: bool
    created_at: str


_CALLERS = select(*(column for column in credentials.c if column.name != "secret_digest"))
_BY_SECRET = _CALLERS.where(credentials.c.secret_digest == bindparam("digest"))


def account(db: Connection, username: str) -> Account | None:
    row = db.execute(select(users).where(users.c.username == username)).mappings().first()
    return Account(**row) if row else None


def add_account(db: Connection, new: Account) -> None:
    db.execute(users.insert(), asdict(new))


def set_password(db: Connection, username: str, password_hash: str) -> None:
    """Also ends the user's sessions."""
    db.execute(users.update().where(users.c.username == username), {"password_hash": password_hash})
    sessions = (credentials.c.username == username) & (credentials.c.kind == "session")
    db.execute(credentials.delete().where(sessions))


def caller(db: Connection, secret: str) -> Caller | None:
    row = db.execute(_BY_SECRET, {"digest": digest(secret.encode())}).mappings().first()
    return Caller(**row) if row else None


def add_credential(db: Connection, new: Caller, secret: str) -> None:
    db.execute(credentials.delete().where(credentials.c.expires_at < new.created_at))
    db.execute(credentials.insert(), asdict(new) | {"secret_digest": digest(secret.encode())})


def tokens(db: Connection, username: str) -> list[Caller]:
    query = _CALLERS.where(credentials.c.username == username, credentials.c.kind != "session")
    return [Caller(**row) for row in db.execute(query.order_by("created_at", "id")).mappings()]


def set_token_cases(db: Connection, id: str, cases: list[str]) -> None:
    db.execute(credentials.update().where(credentials.c.id == id), {"cases": cases})


def remove_credential(db: Connection, username: str, id: str) -> bool:
    mine = (credentials.c.id == id) & (credentials.c.username == username)
    return db.execute(credentials.delete().where(mine)).rowcount > 0
