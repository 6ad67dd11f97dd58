"""Cases, who may use them, and reading them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from casewright_core.argument.records import Dialect, Direction
from casewright_core.drafts.operations import Language
from casewright_core.queries.answers import Answer, Contribution
from casewright_core.queries.paging import Page, Paged
from casewright_core.queries.questions import A, AnyQuestion, Question
from casewright_core.queries.views import View
from casewright_core.status.values import Status
from casewright_wire.bus import Bus, Done, parameter_of
from casewright_wire.messages.accounts import Token
from casewright_wire.messages.calls import (
    AtVersion,
    Call,
    CaseCall,
    Credential,
    IdempotencyKey,
    MemberRole,
    Need,
    Title,
)
from casewright_wire.messages.files import Download, Upload

GroupName = Annotated[str, Field(min_length=1, max_length=300)]
ExportFormat = Literal[
    "sacm23", "svg", "original", "pdf", "docx", "csv", "ltac", "markdown", "package"
]


class Consent(BaseModel):
    mcp: bool
    ai_review: bool


class Rules(BaseModel):
    # The approver wrote none of a plan's changes and owns none of the tokens that did.
    independent_approver: bool


class Case(BaseModel):
    id: str
    name: str
    dialect: Dialect
    working_revision: int
    accepted_version: int
    accepted_digest: str
    # What the import could not carry over, or thought odd.
    warnings: list[str]
    # The caller's.
    role: MemberRole
    consent: Consent
    rules: Rules
    # The number of unaccepted groups by state. Empty for an assessor.
    pending: dict[str, int]
    archived: bool = False
    # Of the accepted case: the worst of its top claims. Null if it could not be had in time.
    status: Status | None = None


class Member(BaseModel):
    username: str
    role: MemberRole
    # The issuer's group that the role comes from, unless it was given by name.
    via_group: str | None = None
    disabled: bool = False


class GroupRoles(BaseModel):
    """The role that each of the issuer's groups has in the case."""

    roles: Annotated[dict[GroupName, MemberRole], Field(max_length=100)]


class Archived(BaseModel):
    archived: bool


class CreateCase(Call[Case]):
    """From files, from a built-in pattern, or else empty."""

    needs = Need()
    timeout = 300
    name: Title | None = None
    files: list[Upload] = []
    direction: Direction | None = None
    pattern: Title | None = None
    idempotency_key: IdempotencyKey | None = None


class RenameCase(CaseCall[Case]):
    """The file keeps the name that it has."""

    needs = Need("admin", person=True)
    name: Title


class DeleteCase(CaseCall[Done]):
    """Only an archived case that never got past its first version."""

    needs = Need("admin", person=True, while_archived=True)


class CaseAgent(Token):
    username: str
    # Stopped in this case. It may go on in others.
    stopped: bool


class ListAgents(CaseCall[Page[CaseAgent]], Paged):
    """The members' tokens, of every kind, that reach the case or were stopped in it."""

    needs = Need("admin", person=True, while_archived=True)


class StopAgent(CaseCall[Done]):
    """For good. To its next call, the case does not exist."""

    needs = Need("admin", person=True, while_archived=True)
    token_id: str


class ListCases(Call[Page[Case]], Paged):
    """Those in use, or else the archived ones."""

    needs = Need()
    archived: bool = False


class GetCase(CaseCall[Case]):
    needs = Need("assessor", agents=True)


class ListMembers(CaseCall[Page[Member]], Paged):
    needs = Need("assessor")


class SetMember(CaseCall[Member]):
    needs = Need("admin", person=True, while_archived=True)
    username: str
    role: MemberRole
    expected_role: MemberRole | Literal["none"] | None = Field(
        None, description="Refuse unless this is their role now. `none` is for a new member."
    )


class RemoveMember(CaseCall[Done]):
    needs = Need("admin", person=True, while_archived=True)
    username: str


class SetConsent(CaseCall[Consent]):
    """A consent that is left out stays as it is."""

    needs = Need("admin", person=True, while_archived=True)
    mcp: bool | None = None
    ai_review: bool | None = None


class SetRules(CaseCall[Rules], Rules):
    needs = Need("admin", person=True)


class GetGroupRoles(CaseCall[GroupRoles]):
    needs = Need("assessor")


class SetGroupRoles(CaseCall[GroupRoles], GroupRoles):
    needs = Need("admin", person=True, while_archived=True)


class SetArchived(CaseCall[Archived], Archived):
    needs = Need("admin", person=True, while_archived=True)


class ReportOptions(AtVersion):
    baseline: Title | None = Field(
        None, description="For a report or package: the name or id of a baseline to compare with."
    )
    language: Language | None = Field(
        None,
        description="For those, csv and markdown: the translation to show, where there is one.",
    )


class Export(CaseCall[Download], ReportOptions):
    """Accepted content only. With no format, the stored bytes."""

    needs = Need("assessor")
    timeout = 300
    stoppable = True
    format: ExportFormat | None = None
    module: Title | None = Field(None, description="For pdf and docx: only this, by id or name.")
    branch: Title | None = Field(None, description="For those: only what lies under this element.")
    withhold: Annotated[str, Field(max_length=60_000)] | None = Field(
        None,
        description="For a package, with commas between: `history` for the text of earlier "
        "versions, `files` for all evidence files, or the digests of some.",
    )


class Provenance(Answer, Page[Contribution]):
    pass


class GetProvenance(CaseCall[Provenance], Paged):
    """Who did what to an element, link, module or term, also one that has been removed."""

    needs = Need("assessor", agents=True)
    id: str
    view: View | None = None


class Answered(BaseModel):
    answer: dict[str, Any]


class ReadCase(CaseCall[Answered]):
    needs = Need("assessor", agents=True)
    stoppable = True
    question: AnyQuestion
    # By default working, or accepted for an assessor.
    view: View | None = None
    language: Language | None = None


async def read(
    bus: Bus,
    credential: Credential,
    case_id: str,
    question: Question[A],
    view: View | None = None,
    language: str | None = None,
) -> A:
    fields = {"question": question, "view": view, "language": language}
    call = ReadCase.model_validate({"credential": credential, "case_id": case_id, **fields})
    answer: A = parameter_of(type(question)).model_validate((await bus.call(call)).answer)
    return answer
