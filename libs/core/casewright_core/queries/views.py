"""Records as clients see them."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.argument.records import ChallengeState, Evidence, LinkKind, Role, TextField
from casewright_core.status.values import Status

View = Literal["working", "accepted", "presentation"]
Mark = Literal["added", "changed", "removed"]


class _Shown(BaseModel):
    id: str
    # The active groups that made, changed or removed it.
    groups: list[str] = []
    # How it differs from accepted, in the presentation view only. "removed" is a tombstone.
    change: Mark | None = None


class TranslationView(BaseModel):
    field: TextField
    language: str
    text: str


class EvidenceView(BaseModel):
    location: str
    digest: str
    version: str
    owner: str
    valid_until: str
    criterion: str = ""
    result: str = ""
    summary: str = ""
    metric: str = ""
    fresh_for: str = ""
    tests: str = ""
    tests_lost: str = ""

    def record(self) -> Evidence:
        return Evidence(**{name: getattr(self, name) for name in Evidence.__struct_fields__})


class TraceView(BaseModel, serialize_by_alias=True):
    # A model has a method of this name, from its metaclass.
    register_: str = Field(alias="register")
    key: str


class NotationView(BaseModel):
    many: bool
    optional: bool
    choice: bool
    by: str


class ElementView(_Shown):
    name: str
    role: Role
    text: str
    description: str
    undeveloped: bool
    module: str
    cites: str | None
    citation: bool
    abstract: bool
    # Marked so, or by a challenge that is upheld.
    defeated: bool
    language: str
    translations: list[TranslationView]
    claim_points: list[str]
    evidence: EvidenceView | None
    public: bool = False
    by_contract: bool = False
    choice: str = ""
    traces: list[TraceView] = []
    argues_over: list[str] = []
    # Whether it is the top of a marked pattern.
    pattern: bool = False
    # What a pattern offers for the fields that a person changed too, by field.
    offered: dict[str, str] = {}
    # Null only in a list of changes. A tombstone has the status that it has in accepted.
    status: Status | None = None


class LinkView(_Shown):
    kind: LinkKind
    parent: str
    child: str
    name: str
    description: str
    claim_points: list[str]
    defeated: bool = False
    notation: NotationView | None = None
    # Challenges only.
    state: ChallengeState | None
    reason: str | None
    # Of the link itself, whatever its child's is. Null only in a list of changes.
    status: Status | None = None


class ModuleView(_Shown):
    name: str
    parent: str | None


class TermView(_Shown):
    name: str
    text: str


class AnnexView(_Shown):
    """Part of the case that is no part of its argument, such as the report's front matter."""

    title: str
    # Those that are not empty, by the names that people know.
    fields: dict[str, str]


class OrderView(BaseModel):
    """A parent's children by one kind of link, in order."""

    kind: LinkKind
    children: list[str]


RecordView = ElementView | LinkView | ModuleView | TermView | AnnexView


class Change(BaseModel):
    """One record before and after. For `order`, the id is that of the parent."""

    id: str
    kind: Literal["element", "link", "module", "term", "order", "annex"]
    change: Mark
    # The change in one line.
    summary: str
    before: RecordView | OrderView | None
    after: RecordView | OrderView | None


class Comparison(BaseModel):
    """Two accepted versions."""

    from_version: int
    to_version: int
    changes: list[Change]
    diff: str
