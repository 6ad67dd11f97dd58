"""What can be asked of a snapshot."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from casewright_core.argument.records import LinkKind, Role
from casewright_core.limits import MAX_PAGE
from casewright_core.queries import answers
from casewright_core.queries.paging import Limit, Paged
from casewright_core.registers.rows import Coverage

A = TypeVar("A", bound=answers.Answer)
Words = Annotated[str, Field(max_length=2_000)]


class Question(BaseModel, Generic[A]):
    """The type parameter is the answer."""


class OfGroup(BaseModel):
    group_id: str | None = Field(
        None, description="Read the draft as if it held only this group and those that it needs."
    )


class GetOverview(Question[answers.Overview]):
    ask: Literal["overview"] = "overview"


class GetStatus(Question[answers.CaseStatus], Paged):
    ask: Literal["status"] = "status"
    element: str | None = Field(None, description="Answer for this element, not the top claims.")


class FindElements(Question[answers.Elements], Paged):
    """Elements holding every word of `query` in their id, name or texts, ignoring case. Words in
    quotation marks must stand together. An element with the query as its name comes first."""

    ask: Literal["elements"] = "elements"
    query: Words | None = None
    role: Role | None = None
    module: str | None = None


class GetElement(Question[answers.ElementDetail]):
    ask: Literal["element"] = "element"
    id: str


class GetLink(Question[answers.LinkDetail]):
    ask: Literal["link"] = "link"
    id: str


class ListLinks(Question[answers.Links], Paged):
    ask: Literal["links"] = "links"
    parent: str | None = None
    child: str | None = None
    kind: LinkKind | None = None


class ListModules(Question[answers.Modules], Paged):
    ask: Literal["modules"] = "modules"


class ListTerms(Question[answers.Terms], Paged):
    ask: Literal["terms"] = "terms"
    query: Words | None = None


class GetFrontMatter(Question[answers.FrontMatterRead]):
    ask: Literal["front-matter"] = "front-matter"


class ListRegisters(Question[answers.Registers], Paged):
    ask: Literal["registers"] = "registers"


class ListRows(Question[answers.Rows], Paged):
    ask: Literal["rows"] = "rows"
    name: Words
    coverage: Coverage | None = None
    query: Words | None = None
    key: Words | None = None
    changed: bool = Field(
        False, description="Only those that the draft changes, or changes the traces of."
    )


class ListPatterns(Question[answers.Patterns], Paged):
    """Those of the case, and then those that are built in."""

    ask: Literal["patterns"] = "patterns"


class ListFindings(Question[answers.Findings], Paged):
    ask: Literal["findings"] = "findings"
    check: str | None = None
    new: bool | None = None
    severity: Literal["problem", "advisory"] | None = None
    waived: bool | None = None
    element: str | None = None


class GetTree(Question[answers.Tree], Paged):
    """Without `root_id`, from every root. Without `depth`, all the way down."""

    ask: Literal["tree"] = "tree"
    root_id: str | None = None
    depth: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    follow_citations: bool = Field(False, description="List what a citation stands for under it.")


class GetOutline(Question[answers.Outline], Paged):
    """Without `root_id`, the whole case. With it, that branch and what it cites."""

    ask: Literal["outline"] = "outline"
    root_id: str | None = None
    depth: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    limit: Limit = MAX_PAGE


class SuggestPlacement(Question[answers.Placements], Paged):
    """The goals and strategies whose wording is closest to a topic."""

    ask: Literal["placement"] = "placement"
    topic: Words
    limit: Limit = 5


class ListChanges(Question[answers.Changes], Paged, OfGroup):
    """How working differs from accepted. With `group_id`, what promoting that group would make of
    the records that it touched."""

    ask: Literal["changes"] = "changes"


Ids = Annotated[str, Field(max_length=50_000, pattern=r"^([^,:]+(,[^,:]+)*)?$")]
CountedIds = Annotated[
    str, Field(max_length=50_000, pattern=r"^([^,:]+(:[0-9]{1,6})?(,[^,:]+(:[0-9]{1,6})?)*)?$")
]


class GetDiagram(Question[answers.Diagram], OfGroup):
    """Lists of ids are separated by commas. An id in one that the view lacks is ignored."""

    ask: Literal["diagram"] = "diagram"
    focus: str | None = Field(None, description="Draw only this element and what is under it.")
    module: str | None = None
    depth: Annotated[int, Field(ge=0, le=1_000_000)] | None = Field(
        None, description="The levels that are open. By default, as many as stay readable."
    )
    roots: int = Field(30, ge=1, le=1_000, description="How many roots to draw.")
    collapsed: Ids = ""
    expanded: CountedIds = Field("", description="`G1` opens 20 children; `G1:60` opens 60.")
    reveal: Ids = Field("", description="Elements and links to show, with the way to them.")
    changes_only: bool = False


AnyQuestion = Annotated[
    GetOverview
    | GetStatus
    | FindElements
    | GetElement
    | GetLink
    | ListLinks
    | ListModules
    | ListTerms
    | GetFrontMatter
    | ListRegisters
    | ListRows
    | ListPatterns
    | ListFindings
    | GetTree
    | GetOutline
    | GetDiagram
    | SuggestPlacement
    | ListChanges,
    Field(discriminator="ask"),
]
