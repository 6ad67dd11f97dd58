"""What every call from an edge carries."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, StringConstraints

from casewright_core.limits import MAX_TEXT
from casewright_wire.bus import R, Request


def from_json(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except RecursionError:
        raise ValueError("is nested too deeply") from None


# Operations travel unexamined, because they are the last thing that is checked.
Operations = Annotated[
    list[Any],
    BeforeValidator(from_json),
    PlainSerializer(lambda sent: json.dumps(sent, sort_keys=True)),
]
Revision = Annotated[int, Field(ge=0, lt=2**53, strict=True)]
Version = Annotated[int, Field(ge=1, lt=2**31)]
IdempotencyKey = Annotated[str, Field(min_length=1, max_length=200)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Prose = Annotated[str, Field(max_length=MAX_TEXT)]


MemberRole = Literal["assessor", "viewer", "author", "approver", "admin"]


@dataclass(frozen=True)
class Need:
    """Who may make a call. The owner enforces it, and the web service documents it."""

    # The least role in the case, for a call about one.
    role: MemberRole = "assessor"
    # No higher role will do either.
    exactly: bool = False
    # A person who signed in; no token will do.
    person: bool = False
    site_admin: bool = False
    # But an automation token that was given a standing approval gets as far as its limits.
    delegable: bool = False
    # Open to agent tokens, for a call about a case.
    agents: bool = False
    # Needs the case's consent to AI review.
    ai_review: bool = False
    # Whatever needs more than a viewer is refused while the case is archived, unless this is set.
    while_archived: bool = False
    # Changes something, though any member may.
    remarks: bool = False

    @property
    def writes(self) -> bool:
        return self.remarks or self.role not in ("assessor", "viewer")


class Credential(BaseModel):
    """A secret exactly as the caller sent it, and the door it came through."""

    secret: str = Field(repr=False)
    door: Literal["cookie", "bearer", "mcp"]


class ToOwner(Request[R]):
    service = "model-owner"
    namespace = "owner"


class Call(ToOwner[R]):
    # It has no default, so a call that does not say who may make it cannot be served.
    needs: ClassVar[Need]
    credential: Credential


class CaseCall(Call[R]):
    case_id: str


class AtVersion(BaseModel):
    """With neither, the latest version as it stands now."""

    version: Version | None = Field(None, description="As it stood when it was superseded.")
    at_baseline: Title | None = Field(
        None, description="A baseline's name or id: its version, as it stood when it was named."
    )


class Within(BaseModel):
    within: Annotated[list[str], Field(min_length=1, max_length=1_000)] | None = Field(
        None,
        description="Element ids. An older revision is then stale only if those branches have "
        "changed, or what gives them meaning. Every operation must lie in them.",
    )


class Revising(BaseModel):
    """The members of a call that raises the revision."""

    expected_working_revision: Revision
    idempotency_key: IdempotencyKey | None = None
