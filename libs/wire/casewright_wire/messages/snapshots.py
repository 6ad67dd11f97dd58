"""What the owner asks of the materializer."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casewright_core.argument.records import Dialect, Direction
from casewright_core.checks.finding import Finding
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.drafts.steps import Batch, Replay, Step, Touch
from casewright_core.evidence.inquiries import Inquiry, Reply
from casewright_core.impact import Consequences, Raised, Suspect
from casewright_core.impact.memory import Memory
from casewright_core.queries.questions import AnyQuestion
from casewright_core.queries.views import Change, Comparison, View
from casewright_core.status.values import LiftedDoubt, Status, StatusChange
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done, R, Request
from casewright_wire.messages.cases import Answered
from casewright_wire.messages.files import Document, Download, Upload

Counters = dict[str, int]
# By group: the groups it depends on, each with a reason.
Dependencies = dict[str, dict[str, str]]


class SnapshotAddress(BaseModel):
    """Names a snapshot. What rebuilds it is sent once the materializer says it is `missing`."""

    case_id: str
    # The revision that anything new would have.
    next_revision: int
    accepted_key: str
    working_key: str
    # False for a past version or a plan's result, which must not push a case out of the cache.
    is_current: bool = True
    # Names the changes that nobody has cleared. Empty if there have never been any.
    suspicion_key: str = ""
    document: Document | None = None
    batches: list[Batch] | None = None
    # By claim: the latest of those changes.
    uncleared: dict[str, str] | None = None
    # What the case's files say to new operations on evidence, and the time of asking.
    replies: list[tuple[Inquiry, Reply]] = []
    now: Timestamp | None = None


class Applied(BaseModel):
    batch: Batch
    touches: list[Touch] = []
    created: dict[str, str] = {}
    # The elements it touched, or whose links it did.
    elements: list[str] = []
    # What it changes, as `drafts.scope` notes that.
    keys: set[str] = set()


class Scope(BaseModel):
    """The branches that a call works within, and what has changed since its revision."""

    roots: list[str]
    keys: set[str]


class Materialized(BaseModel):
    key: str
    applied: list[Applied]
    counters: Counters
    dependencies: Dependencies
    findings: list[Finding]
    # For a dry run: the first of `change_count`.
    changes: list[Change] = []
    change_count: int = 0


class NewVersion(BaseModel):
    key: str
    document: Document
    digest: str
    dialect: Dialect
    counters: Counters
    warnings: list[str]


class Opened(NewVersion):
    name: str
    converted: bool


class Proposed(NewVersion):
    changes: list[Change]
    diff: str
    findings: list[Finding]
    # The batches as applied; or, for a whole new document, what it does to each record.
    applied: list[Applied] = []
    touches: list[Touch] = []
    consequences: Consequences
    suspects: list[Suspect]
    suspect_count: int
    status_changes: list[StatusChange]
    status_change_count: int
    lifted_doubts: list[LiftedDoubt]
    holds_until: Timestamp | None


class LegacyProposal(BaseModel):
    title: str
    summary: str
    rationale: str
    # Why it was not staged.
    reason: str | None
    applied: Applied


class LegacyImport(Materialized):
    proposals: list[LegacyProposal]


class ToMaterializer(Request[R]):
    service = "materializer"
    namespace = "materializer"
    timeout = 100
    # It stores nothing but caches.
    stoppable = True


class OnSnapshot(ToMaterializer[R]):
    # The owner builds the request first, and addresses it as it sends it.
    address: SnapshotAddress = SnapshotAddress(
        case_id="", next_revision=0, accepted_key="", working_key=""
    )


class InView(OnSnapshot[R]):
    view: View = "accepted"


class CheckScope(InView[Done]):
    """Refuses as stale if those changes have reached those branches."""

    scope: Scope


class OpenFiles(ToMaterializer[Opened]):
    """With no files, an empty case."""

    timeout = 260
    case_id: str
    name: str
    files: list[Upload]
    direction: Direction | None = None
    # A built-in one to start from, in place of an empty case.
    pattern: str | None = None


class Ask(InView[Answered]):
    question: AnyQuestion
    now: Timestamp
    language: str | None = None
    waivers: list[HeldWaiver] = []


class Judgement(BaseModel):
    status: Status
    # When the next evidence expires, if any does.
    until: Timestamp | None


class Judge(OnSnapshot[Judgement]):
    """The accepted case's status, and no more."""

    # A list of cases does not wait long. The case is loaded all the same, for the next list.
    stoppable = False
    now: Timestamp


class Append(OnSnapshot[Materialized]):
    """Applies batches to the working snapshot."""

    batches: list[Batch]
    counters: Counters
    dry_run: bool = False
    scope: Scope | None = None


class Rebase(OnSnapshot[Materialized]):
    """Replays a whole draft on the accepted snapshot."""

    batches: list[Batch]
    mode: Replay = "exact"
    # The groups whose findings are wanted.
    findings_of: set[str] = set()


class Replayed(BaseModel):
    key: str
    # The steps that are to be stored differently: by group, and by their index in it.
    steps: dict[str, dict[int, Step]]
    # Of the groups for which they changed.
    dependencies: Dependencies
    # By group: those of the request's `problems` that it mends.
    mends: dict[str, list[str]]
    # What it changes in the working argument, as `drafts.scope` notes that.
    keys: set[str]


class OnTwoSnapshots(OnSnapshot[R]):
    # A later accepted version.
    onto: SnapshotAddress | None = None


class Revise(OnTwoSnapshots[Replayed]):
    """Takes steps out of the working snapshot, or puts the next version under it, or both."""

    # By group: how many of its first steps stay.
    kept: dict[str, int]
    mode: Replay = "exact"
    dry_run: bool = False
    # Those that the next version would have.
    problems: list[Finding] = []


class AppendFile(OnSnapshot[Materialized]):
    """Applies what a file changes, compared with `base`, as one batch."""

    timeout = 260
    files: list[Upload]
    base: Document
    group: str
    author: str
    counters: Counters


class AppendLegacy(OnSnapshot[LegacyImport]):
    # The files by the id of the group that each is to become.
    files: dict[str, Upload]
    counters: Counters


class ByBatches(BaseModel):
    kind: Literal["promotion", "edit"]
    batches: list[Batch]


class ByRevert(BaseModel):
    kind: Literal["revert"] = "revert"
    earlier: Document


class ByRevisedFile(BaseModel):
    kind: Literal["revised_file"] = "revised_file"
    files: list[Upload]
    direction: Direction | None = None


Intent = Annotated[ByBatches | ByRevert | ByRevisedFile, Field(discriminator="kind")]


class Propose(OnSnapshot[Proposed]):
    """Makes the next version."""

    timeout = 260
    current: Document
    # The number that it would have, and the time by which evidence has expired.
    version: int
    now: Timestamp
    # The changes that nobody has cleared, by claim.
    raised: dict[str, Raised]
    counters: Counters
    intent: Intent


class Compare(ToMaterializer[Comparison]):
    timeout = 260
    from_version: int
    to_version: int
    documents: tuple[Document, Document]


class WriteText(ToMaterializer[Download]):
    format: Literal["ltac", "markdown"]
    case_name: str
    version: int
    document: Document
    language: str | None
    now: Timestamp
    uncleared: dict[str, str]


class Draw(ToMaterializer[Download]):
    """The whole argument as SVG."""

    timeout = 260
    name: str
    document: Document
    now: Timestamp
    uncleared: dict[str, str]


class Standardise(ToMaterializer[Download]):
    timeout = 260
    name: str
    document: Document


class Assessment(BaseModel):
    suspects: list[Suspect]
    total: int
    # By listed claim, when `elements` were named: the keys of its standing causes.
    keys: dict[str, list[str]]


class Assess(OnSnapshot[Assessment]):
    now: Timestamp
    memory: Memory
    elements: list[str] | None = None
    offset: int = 0
    limit: int | None = None
