"""GSN's pattern notation, and what an instance remembers of its pattern."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace
from pydantic import Field, StringConstraints

from casewright_core.argument.records import (
    Element,
    Generated,
    Instance,
    Link,
    Notation,
    Origin,
    Part,
    link_id,
)
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, Id, OptionalText
from casewright_core.drafts.operations.linking import existing
from casewright_core.drafts.operations.removal import own_descendants
from casewright_core.limits import MAX_KEY
from casewright_core.patterns.origins import conflicts_of

_Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_KEY)]
_InstanceId = Annotated[str, Field(pattern=r"^annex:instance\.[0-9a-f]{16}$")]


def _said(record: object) -> str | None:
    return None if record is None else msgspec.json.encode(record).decode()


class MarkPattern(BaseOperation):
    """Makes an element a pattern, with all under it that nothing else uses. It is then no top
    claim, and its texts may have {parameters}."""

    type: Literal["MarkPattern", "UnmarkPattern"]
    element: Id

    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        top, is_marked = attempt.get(Element, self.element), self.type == "MarkPattern"
        if not (is_marked or top.abstract):
            raise Invalid(f"{top.id} is no pattern")
        token = top.part.part if top.part else top.id
        for id in (top.id, *own_descendants(attempt, top.id)):
            element = attempt.argument.elements[id]
            attempt.overwrite(f"pattern {id}", _said([element.abstract, element.part]))
            part = Part(token, element.part.part if element.part else id) if is_marked else None
            attempt.edit.put(replace(element, abstract=is_marked, part=part))


class SetNotation(BaseOperation):
    """Says that a link of a pattern is repeated (`many`), may be left out (`optional`) or is one of
    its parent's alternatives (`choice`). With none of them it is plain again."""

    type: Literal["SetNotation"]
    parent: Id
    child: Id
    many: bool = False
    optional: bool = False
    choice: bool = False
    by: _Label = Field("", description="The parameter or column that settles it.")

    def apply(self, attempt: Attempt) -> None:
        context = attempt.find(link_id("in_context_of", self.parent, self.child))
        kind: Any = "in_context_of" if isinstance(context, Link) else "supported_by"
        link = existing(attempt, kind, self.parent, self.child)
        attempt.overwrite(f"notation {link.id}", _said(link.notation))
        is_plain = not (self.many or self.optional or self.choice)
        if is_plain and self.by:
            raise Invalid("`by` goes with `many`, `optional` or `choice`")
        notation = None if is_plain else Notation(self.many, self.optional, self.choice, self.by)
        attempt.edit.put(replace(link, notation=notation))


class SetMarks(BaseOperation):
    """Sets GSN's other marks. One that is left out stays."""

    type: Literal["SetMarks"]
    element: Id
    uninstantiated: bool | None = None
    public: bool | None = None
    by_contract: bool | None = Field(None, description="To be supported by contract.")
    choice: _Label | None = Field(
        None, description="Makes its support alternatives, and says how many to take: `1 of 2`."
    )

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        given = self.model_dump(exclude={"type", "element"}, exclude_none=True)
        if not given:
            raise Invalid("give `uninstantiated`, `public`, `by_contract` or `choice`")
        for field in given.keys() - {"uninstantiated"}:
            attempt.overwrite(f"{field} {element.id}", str(getattr(element, field)))
        if "uninstantiated" in given:
            attempt.overwrite(f"pattern {element.id}", _said([element.abstract, element.part]))
            given["abstract"] = given.pop("uninstantiated")
            if element.part and not given["abstract"]:
                raise Invalid(f"{element.id} is part of a marked pattern; use UnmarkPattern")
        attempt.edit.put(replace(element, **given))


class KeepAsIs(BaseOperation):
    """Settles an `instance-conflict` in favour of what the element says now."""

    type: Literal["KeepAsIs"]
    element: Id

    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        attempt.overwrite(f"origin {element.id}", _said(origin := element.origin))
        attempt.notice_statement(element.id)
        if not (origin and (attempt.replaying or origin.orphaned or conflicts_of(element))):
            raise Invalid(f"{element.id} has no conflict with a pattern")
        fields = tuple(Generated(each.field, each.digest) for each in origin.fields)
        kept = None if origin.orphaned else replace(origin, fields=fields)
        attempt.edit.put(replace(element, origin=kept))
        # The whole branch is then people's own.
        for id in own_descendants(attempt, element.id) if origin.orphaned else ():
            if (below := attempt.argument.elements[id]).origin:
                attempt.overwrite(f"origin {id}", _said(below.origin))
                attempt.edit.put(replace(below, origin=None))


class SetOrigin(BaseOperation):
    """Staged by instantiating: notes which part of a pattern an element was made from."""

    type: Literal["SetOrigin"]
    element: Id
    origin: Annotated[list[Any], Field(max_length=6)]

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        attempt.overwrite(f"origin {element.id}", _said(element.origin))
        try:
            origin = msgspec.convert(self.origin, Origin)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Invalid(f"`origin` is not as instantiating writes it: {error}") from None
        if not isinstance(attempt.find(origin.instance), Instance):
            raise Invalid("`origin` names no use of a pattern")
        attempt.edit.put(replace(element, origin=origin))


class SetInstance(BaseOperation):
    """Staged by instantiating: notes what it takes to do so again."""

    type: Literal["SetInstance"]
    instance: _InstanceId
    pattern: _Label
    pattern_case: _Label = ""
    title: _Label = ""
    register_: _Label = Field("", alias="register")
    values: Annotated[dict[_Label, OptionalText], Field(max_length=500)] = {}
    uncovered_only: bool = False
    templates: Annotated[dict[str, dict[_Label, str]], Field(max_length=1_000)] = {}

    def apply(self, attempt: Attempt) -> None:
        attempt.overwrite(f"settings {self.instance}", _said(attempt.find(self.instance)))
        attempt.edit.put(Instance(self.instance, **self.model_dump(exclude={"type", "instance"})))
