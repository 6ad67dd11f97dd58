"""People, their sessions and their tokens."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import Call, IdempotencyKey, Need, Title, ToOwner

# Under the site's address. The operator registers the callback with the issuer.
OIDC_PATH = "/login/oidc"
OIDC_CALLBACK_PATH = f"{OIDC_PATH}/callback"

TokenKind = Literal["agent", "automation", "personal"]
Access = Literal["read", "draft"]
Username = Annotated[str, Field(pattern=r"^\w[\w.@+-]{0,127}$")]
Password = Annotated[str, Field(min_length=8, max_length=1_000)]


class Session(BaseModel):
    secret: str = Field(repr=False)
    username: str
    expires_at: Timestamp


class PasswordSession(Session):
    # Marks a browser as one that has known this password. It opens nothing.
    device: str = Field(repr=False)


class Person(BaseModel):
    username: str
    display_name: str | None = None
    # Manages users. It gives no rights in any case.
    site_admin: bool
    signs_in_with: Literal["password", "oidc"] = "password"


class User(Person):
    disabled: bool
    # As the issuer last gave them.
    groups: list[str]
    created_at: Timestamp
    signed_in_at: Timestamp | None


class Identity(Person):
    kind: TokenKind | Literal["session"]
    token_id: str | None = None
    token_name: str | None
    access: Access
    expires_at: Timestamp | None = None


class SingleSignOn(BaseModel):
    # For the button.
    name: str
    # Where to send the browser. It takes `return_to`.
    url: str


class SignInWays(BaseModel):
    password: bool
    oidc: SingleSignOn | None


class Departure(BaseModel):
    """Where a browser goes to sign in, and what it alone must bring back."""

    url: str = Field(repr=False)
    state: str = Field(repr=False)
    proof: str = Field(repr=False)


class Token(BaseModel):
    id: str
    name: str
    kind: TokenKind
    # None is every case of its owner, now and later.
    cases: list[str] | None
    access: Access
    created_at: Timestamp
    expires_at: Timestamp
    used_at: Timestamp | None = Field(None, description="When last, to within five minutes.")
    lapses_at: Timestamp | None = Field(
        None, description="It pauses then, unless its owner signs in again through the issuer."
    )
    suspended: bool = Field(False, description="By a restore, until its owner confirms it.")


class IssuedToken(Token):
    # Shown this once.
    token: str = Field(repr=False)


class GetSignInWays(ToOwner[SignInWays]):
    pass


class SignIn(ToOwner[PasswordSession]):
    username: Annotated[str, Field(max_length=1_000)]
    password: str = Field(max_length=1_000, repr=False)
    # These only choose whose allowance a wrong password is taken from: the network address, and
    # a `device` or a token that the user was given earlier.
    address: str = ""
    known_by: str | None = Field(None, repr=False)


class BeginSingleSignOn(ToOwner[Departure]):
    pass


class FinishSingleSignOn(ToOwner[Session]):
    """What the browser came back with. The owner asks the issuer who that is."""

    code: str = Field(max_length=10_000, repr=False)
    state: str = Field(repr=False)
    iss: str | None = None
    proof: str = Field(repr=False)


class ChangePassword(Call[Done]):
    needs = Need(person=True)
    current_password: str = Field(max_length=1_000, repr=False)
    new_password: Password = Field(repr=False)


class SignOut(Call[Done]):
    needs = Need(person=True)


class Identify(Call[Identity]):
    needs = Need()


class CreateUser(Call[User]):
    needs = Need(person=True, site_admin=True)
    username: Username
    password: Password = Field(repr=False)


class ListUsers(Call[Page[User]], Paged):
    """By username; with `query`, those with that in either of their names."""

    needs = Need(person=True, site_admin=True)
    query: Annotated[str, Field(max_length=300)] = ""


class UpdateUser(Call[User]):
    """What is left out stays as it is."""

    needs = Need(person=True, site_admin=True)
    username: str
    disabled: bool | None = None
    site_admin: bool | None = None


class ResetPassword(Call[Done]):
    needs = Need(person=True, site_admin=True)
    username: str
    password: Password = Field(repr=False)


class IssueToken(Call[IssuedToken]):
    needs = Need(person=True)
    name: Title
    kind: TokenKind
    cases: Annotated[list[str], Field(max_length=1_000)] | None = None
    access: Access = "read"
    # By default 90, or the site's limit if that is lower.
    expires_in_days: Annotated[int, Field(ge=1)] | None = None
    idempotency_key: IdempotencyKey | None = Field(
        None, description="A repeat gives the same token a new secret, and ends the old one."
    )


class ListTokens(Call[Page[Token]], Paged):
    needs = Need(person=True)


class ConfirmToken(Call[Done]):
    needs = Need(person=True)
    token_id: str


class RevokeToken(Call[Done]):
    needs = Need()
    token_id: str
