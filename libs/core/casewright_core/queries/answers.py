"""The answers to queries. Each names the view and the revision it was read from."""

from pydantic import BaseModel

from casewright_core.argument.records import ChallengeState, Dialect, LinkKind, Role
from casewright_core.checks.finding import Finding
from casewright_core.diagram.picture import Arrow, Box
from casewright_core.drafts.groups import Source, State
from casewright_core.drafts.steps import Action
from casewright_core.patterns.blueprint import Parameter
from casewright_core.queries.paging import Page
from casewright_core.queries.views import (
    Change,
    ElementView,
    LinkView,
    Mark,
    ModuleView,
    TermView,
    View,
)
from casewright_core.registers.rows import Coverage
from casewright_core.status.values import Status, StatusCause
from casewright_core.timestamps import Timestamp


class DraftError(BaseModel):
    """The stored draft cannot be applied, so the accepted view was read instead."""

    group_id: str
    detail: str
    next_action: str = "Reject that group, or discard the draft."


class Answer(BaseModel):
    view: View = "accepted"
    working_revision: int = 0
    draft_error: DraftError | None = None


class Brief(BaseModel):
    id: str
    name: str
    role: Role
    text: str
    status: Status
    change: Mark | None = None


class Neighbour(Brief):
    """The other end of one link. When that end is itself a link, `role` is "other"."""

    link: str
    kind: LinkKind
    # Of the link itself. For a challenge, also its state.
    link_status: Status
    link_change: Mark | None = None
    state: ChallengeState | None


class Contribution(BaseModel):
    """One entry of a record's provenance."""

    action: Action
    before: str | None
    after: str | None
    author: str
    agent: str | None
    source: Source
    group_id: str | None
    group_title: str
    state: State
    revision: int
    # The accepted version it became part of, if it has.
    version: int | None
    at: Timestamp


class _Surroundings(Answer):
    # At most the first 100 of each; the list of links has them all.
    children: list[Neighbour]
    children_total: int
    findings: list[Finding]
    # Why it is not supported: the worst causes first, and among equals the nearest. At most 20.
    status_causes: list[StatusCause]
    provenance: list[Contribution] = []


class ElementDetail(_Surroundings, ElementView):
    parents: list[Neighbour]
    parents_total: int
    module_name: str
    # What a citation stands for, if that is an element.
    cited: Brief | None
    cited_by: list[str]
    terms: list[TermView]
    # The element as accepted, when the draft has changed it.
    accepted: ElementView | None


class LinkDetail(_Surroundings, LinkView):
    ends: list[Brief]
    accepted: LinkView | None


class FindingCounts(BaseModel):
    problems: int
    advisories: int
    new_problems: int


class Overview(Answer):
    name: str
    dialect: Dialect
    element_count: int
    link_count: int
    module_count: int
    term_count: int
    roles: dict[Role, int]
    # At most the first 20.
    roots: list[Brief]
    root_count: int
    # Those that accepted or this view has translations into.
    languages: list[str]
    finding_counts: FindingCounts


class CaseStatus(Answer, Page[StatusCause]):
    """Whether the case holds. The items are what stands in its way, the worst first."""

    # The worst of the top claims. A case with no top claim is `incomplete`.
    status: Status
    # At most 100, the worst first.
    top_claims: list[Brief]
    top_claim_count: int
    # Of the top claims and the claims that they rest on.
    counts: dict[Status, int]
    # What the supported claims still take on trust. An unrecorded solution has no evidence record.
    assumption_count: int
    unrecorded_solution_count: int
    # The accepted version that was read, and the time by which expiry and suspicion were judged.
    accepted_version: int = 1
    as_of: Timestamp


class TreeNode(Brief):
    depth: int
    parent: str | None
    link: str | None
    kind: LinkKind | None
    undeveloped: bool
    # Of the link from its parent. For a challenge, also its state.
    link_status: Status | None
    state: ChallengeState | None
    # The element or module that a citation stands for.
    cites: str | None
    child_count: int
    # What lies under it is not listed here: it was listed before, lies at the depth asked for, or
    # is a citation that was not followed.
    cut: bool


class Placement(Brief):
    score: float
    matched: list[str]
    # The ids from a root down to it.
    path: list[str]
    undeveloped: bool


class CountedModule(ModuleView):
    element_count: int


class Elements(Answer, Page[ElementView]):
    pass


class Links(Answer, Page[LinkView]):
    pass


class Modules(Answer, Page[CountedModule]):
    pass


class FrontMatterRead(Answer):
    """What the report says before the argument. A field that is empty was not given."""

    document_number: str
    description: str
    scope: str
    # The digest of an image.
    logo: str


class RowView(BaseModel):
    id: str
    key: str
    cells: dict[str, str]
    # Those that are traced to it, the worst first. At most 50 of `element_count`.
    elements: list[Brief]
    element_count: int
    coverage: Coverage
    # Why it needs no argument, while that holds.
    exclusion: str | None
    # How it differs from accepted, in the presentation view only.
    change: Mark | None


class InstanceView(BaseModel):
    """What to send to instantiate a pattern again."""

    title: str
    pattern: str
    pattern_case: str | None
    parent: str
    # Its `register`. That is another one if this register's rows are repeated within those.
    over: str | None
    values: dict[str, str]
    uncovered_only: bool
    element_count: int


class RegisterView(BaseModel):
    name: str
    key: str
    columns: list[str]
    row_count: int
    # How many rows have each coverage.
    counts: dict[Coverage, int]
    # Those that argue over all of it.
    claims: list[Brief]
    instances: list[InstanceView]
    change: Mark | None


class Registers(Answer, Page[RegisterView]):
    pass


class Rows(Answer, RegisterView, Page[RowView]):
    pass


class PatternView(BaseModel):
    # The id of its top element, or the name of one that is built in.
    id: str
    title: str
    built_in: bool
    purpose: str
    outline: str
    parameters: list[Parameter]
    # Why it cannot be instantiated, if so.
    obstacle: str | None


class Patterns(Answer, Page[PatternView]):
    pass


class Terms(Answer, Page[TermView]):
    pass


class Findings(Answer, Page[Finding]):
    counts: FindingCounts
    # So that silence is not read as approval.
    checks_run: list[str]


class Tree(Answer, Page[TreeNode]):
    """The argument in reading order: each element is followed by what lies under it."""


class Outline(Answer):
    text: str
    # Of the lines.
    next_cursor: str | None
    total: int


class DiagramBox(Box):
    change: Mark | None
    groups: list[str]
    shown_children: int
    hidden_children: int
    hidden_parents: int
    # Whether the draft changed something hidden below it.
    hidden_changes: bool
    problems: int
    advisories: int


class DiagramArrow(Arrow):
    change: Mark | None
    groups: list[str]


class Diagram(Answer):
    width: float
    height: float
    boxes: list[DiagramBox]
    arrows: list[DiagramArrow]
    # Ask for the next frame with this, and no level will close because the case grew.
    depth: int
    hidden_roots: int
    # The first 1,000 of each, drawn or not. A link that came or went with its child is left out.
    changed_elements: list[str]
    changed_links: list[str]
    # It has as many boxes as a frame may, so some that were asked for may be missing.
    full: bool


class Placements(Answer, Page[Placement]):
    pass


class Changes(Answer, Page[Change]):
    pass
