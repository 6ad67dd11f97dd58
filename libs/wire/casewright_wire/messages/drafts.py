"""The working draft: reading it and changing it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from casewright_core.checks.finding import Finding
from casewright_core.drafts.groups import Group, State
from casewright_core.queries.abridging import SummaryLimit
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_core.queries.questions import Ids
from casewright_core.queries.views import Change
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import R
from casewright_wire.messages.calls import (
    CaseCall,
    Need,
    Operations,
    Prose,
    Revising,
    Revision,
    Title,
    Version,
    Within,
)
from casewright_wire.messages.files import Upload

EventKind = Literal[
    "begun",
    "staged",
    "replaced",
    "unstaged",
    "submitted",
    "reopened",
    "changes-requested",
    "rejected",
    "restored",
    "discarded",
    "imported",
    "reviewed",
    "accepted",
]


class DraftEvent(BaseModel):
    """What made one revision."""

    revision: int
    kind: EventKind
    group_id: str | None
    # The elements it touched, or whose links it did. At most 200 of `element_count`.
    elements: list[str]
    element_count: int
    actor: str
    agent: str | None
    at: Timestamp


class DraftEvents(Answer, Page[DraftEvent]):
    accepted_version: int


class LoggedEvent(BaseModel):
    number: int
    topic: str
    # For the topic "revision".
    event: DraftEvent | None


class News(BaseModel):
    events: list[LoggedEvent]
    # Where the log ends, or else where this page of it does.
    working_revision: int
    number: int
    more: bool


class Draft(Answer):
    accepted_version: int
    groups: list[Group]


class GroupDetail(Answer, Group, Page[dict[str, Any]]):
    """A group. The items are its operations, with the id that each `created`."""

    dependents: list[str]


class GroupSummary(Group):
    """A group with its lists and texts cut short."""

    abridged: bool = Field(description="Whether anything was cut.")


class GroupSummaries(Answer, Page[GroupSummary]):
    pass


class Meanwhile(BaseModel):
    """What happened elsewhere between a call's revision and its own."""

    revisions: int
    # At most 20 of each, from the first 100 revisions.
    by: list[str]
    elements: list[str]


class Revised(BaseModel):
    working_revision: int
    meanwhile: Meanwhile | None = None
    group_id: str | None = None
    # Every group whose state or content the call changed, as it now is.
    groups: list[Group] = []


class Staged(Revised):
    group_id: str
    created: dict[str, str] = {}
    # The id that each operation created, or None, in the order sent.
    ids: list[str | None] = []
    findings: list[Finding] = []


class DryRun(Answer):
    """The ids in it are not reserved."""

    created: dict[str, str]
    # At most 1,000 of `change_count`.
    changes: list[Change]
    change_count: int
    findings: list[Finding]


class GetDraft(CaseCall[Draft]):
    """The active groups and those that need attention; with `closed`, every group."""

    needs = Need("viewer", agents=True)
    closed: bool = False
    mine: bool = Field(False, description="Only the caller's own groups.")


class ListGroups(CaseCall[GroupSummaries]):
    """The latest begun first. A cursor keeps its place while groups come and go."""

    needs = Need("viewer", agents=True)
    state: State | None = None
    ids: Ids = Field("", description="Only these groups, with commas between.")
    restored_with: str | None = Field(
        None, description="Only those that restoring this group `with_dependencies` brings back."
    )
    limit: SummaryLimit = 20
    cursor: str | None = None


class DescribeGroup(CaseCall[GroupDetail], Paged):
    needs = Need("viewer", agents=True)
    group_id: str


class ListEvents(CaseCall[DraftEvents], Paged):
    """Oldest first. An assessor is given only the changes of accepted."""

    needs = Need("assessor", agents=True)
    # Not strict, as a Revision is: in a query it arrives as text.
    after_revision: Annotated[int, Field(ge=0, lt=2**53)] = 0


class FollowEvents(CaseCall[News]):
    """The revisions after one, and the other events after a number. Each by default from now."""

    needs = ListEvents.needs
    after_revision: int | None = None
    after_number: int | None = None


class CheckOperations(CaseCall[DryRun]):
    """With the view `accepted`, as a direct edit would apply them."""

    needs = Need("viewer", agents=True)
    operations: Operations
    view: Literal["working", "accepted"] = "working"


class DraftCall(CaseCall[R], Revising):
    pass


class GroupCall(DraftCall[R], Within):
    group_id: str


class GroupDecision(GroupCall[R]):
    within_group: bool = Field(
        False,
        description="An older revision is then stale only if a group that the call would change "
        "has changed since.",
    )


class BeginGroup(DraftCall[Staged], Within):
    needs = Need("author", agents=True)
    title: Title
    summary: Prose = ""
    rationale: Prose = ""
    operations: Operations = []


class StageOperations(GroupCall[Staged]):
    needs = Need("author", agents=True)
    operations: Operations


class ReplaceGroup(GroupCall[Staged]):
    needs = Need("author", agents=True)
    operations: Operations


class UnstageOperations(GroupCall[Revised]):
    """Takes back the group's last `count` operations; by default, its last batch."""

    needs = Need("author", agents=True)
    count: Annotated[int, Field(ge=1, lt=2**31)] | None = None


class SubmitGroup(GroupDecision[Revised]):
    """Its author may describe it anew, now that the work is done."""

    needs = Need("author", agents=True)
    title: Title | None = None
    rationale: Prose | None = None


class ReopenGroup(GroupDecision[Revised]):
    """Takes a submitted group back, so that its author can go on with it."""

    needs = Need("author", agents=True)


class RequestChanges(GroupDecision[Revised]):
    """Sends a submitted group back to its author. It stays in the draft."""

    needs = Need("approver", person=True)
    note: Annotated[Prose, StringConstraints(strip_whitespace=True, min_length=1)]


class RejectGroup(GroupDecision[Revised]):
    needs = Need("author", agents=True)
    with_dependents: bool = False
    reason: Prose = ""


class RestoreGroup(GroupDecision[Staged]):
    """With `with_dependencies`, the inactive groups that it needs come back too."""

    needs = Need("author")
    with_dependencies: bool = False


class Undoable(BaseModel):
    group: Group
    # At most the first 20 of `operation_count`.
    operations: list[dict[str, Any]]
    operation_count: int


class UndoState(Answer):
    undo: Undoable | None
    redo: Undoable | None


class GetUndoState(CaseCall[UndoState]):
    """What an undo would take out of the draft, and what a redo would put back."""

    needs = Need("viewer", person=True)


class UndoLastBatch(DraftCall[Revised]):
    needs = Need("author", person=True)


class RedoLastBatch(DraftCall[Staged]):
    """With the ids that it had. Staging anything else ends the chance."""

    needs = Need("author", person=True)


class DiscardDraft(DraftCall[Revised]):
    needs = Need("approver", person=True)
    reason: Prose = ""


class StageFile(DraftCall[Staged]):
    """Stages the difference between an accepted version and a file, in any format that is read."""

    needs = Need("author")
    timeout = 300
    files: list[Upload]
    base_version: Version
    title: Title | None = None
    rationale: Prose = ""
    # A group of the caller's, whose content it replaces.
    group_id: str | None = None


class ImportProposals(CaseCall[Revised]):
    """Legacy proposals, one a file. They name their own base, so the revision is optional."""

    needs = Need("author")
    files: list[Upload]
    expected_working_revision: Revision | None = None
