"""People, their sessions and their tokens."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import Call, Title, ToOwner

TokenKind = Literal["agent", "automation", "personal"]
Access = Literal["read", "draft"]
Username = Annotated[str, Field(pattern=r"^\w[\w.@+-]{0,127}$")]
Password = Annotated[str, Field(min_length=8, max_length=1_000)]


class Session(BaseModel):
    secret: str = Field(repr=False)
    username: str
    expires_at: Timestamp


class User(BaseModel):
    username: str
    # May create users. It gives no rights in any case.
    site_admin: bool


class Identity(User):
    kind: TokenKind | Literal["session"]
    token_name: str | None
    access: Access


class Token(BaseModel):
    id: str
    name: str
    kind: TokenKind
    # None is every case of its owner, now and later.
    cases: list[str] | None
    access: Access
    created_at: Timestamp


class IssuedToken(Token):
    # Shown this once.
    token: str = Field(repr=False)


class SignIn(ToOwner[Session]):
    username: Annotated[str, Field(max_length=1_000)]
    password: str = Field(max_length=1_000, repr=False)


class SignOut(Call[Done]):
    pass


class Identify(Call[Identity]):
    pass


class CreateUser(Call[User]):
    username: Username
    password: Password = Field(repr=False)


class IssueToken(Call[IssuedToken]):
    name: Title
    kind: TokenKind
    cases: Annotated[list[str], Field(max_length=1_000)] | None = None
    access: Access = "read"


class ListTokens(Call[Page[Token]], Paged):
    pass


class RevokeToken(Call[Done]):
    token_id: str
