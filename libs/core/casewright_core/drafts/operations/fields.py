"""Changes to one element's own fields."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, TextField, Translation
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    Language,
    OptionalText,
    Text,
)


class UpdateElementText(BaseOperation):
    """Rewords an element. With another `language`, sets that translation."""

    type: Literal["UpdateElementText"]
    element: Id
    text: OptionalText
    field: Literal["text", "description"] = "text"
    language: Language | None = None

    verb = "rewords"

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        if self.field == "text" and element.cites in attempt.argument.elements:
            if not self.text and element.is_own_language(self.language):
                _drop_own_statement(attempt, element)
                return
            # Release 0.1.0 staged such rewordings. They still replay, and get a finding.
            if self.text and not attempt.replaying:
                _require_cited_statement(attempt.argument, element, self)
        _reword(attempt, self.element, self.field, self.language, self.text)


def _require_cited_statement(argument: Argument, citation: Element, op: UpdateElementText) -> None:
    cited, original = citation.cites or "", argument.with_cited([citation.id])[-1]
    if op.text != argument.statement(cited, op.language or citation.language):
        raise Invalid(
            f"{citation.id} is a citation of {cited} and must say what that says: reword "
            f"{original} instead, or give an empty text to make {citation.id} show its statement"
        )


def _drop_own_statement(attempt: Attempt, citation: Element) -> None:
    """In every language, so that the citation shows what it cites to every reader."""
    attempt.overwrite(f"text {citation.id}", citation.text)
    for each in citation.translations:
        if each.field == "text":
            attempt.overwrite(f"text@{each.language.lower()} {citation.id}", each.text)
    kept = tuple(each for each in citation.translations if each.field != "text")
    attempt.edit.put(replace(citation, text="", translations=kept))


class UpdateElementName(BaseOperation):
    """Renames an element."""

    type: Literal["UpdateElementName"]
    element: Id
    name: Text
    language: Language | None = None

    verb = "renames"

    def apply(self, attempt: Attempt) -> None:
        attempt.reserve(self.name)
        _reword(attempt, self.element, "name", self.language, self.name)


def _reword(attempt: Attempt, id: str, field: TextField, language: str | None, text: str) -> None:
    element = attempt.get(Element, id)
    if language is None or element.is_own_language(language):
        if field == "text" and not text:
            raise Invalid("an element's text cannot be empty; remove the element instead")
        attempt.overwrite(f"{field} {id}", element.wording(field))
        attempt.edit.put(replace(element, **{field: text}))
        return
    attempt.overwrite(f"{field}@{language.lower()} {id}", element.wording(field, language))
    attempt.notice(f"{field} {id}", element.wording(field))
    by_place = {(t.field, t.language.lower()): t for t in element.translations}
    old = by_place.pop((field, language.lower()), None)
    new = [Translation(field, old.language if old else language, text)] if text else []
    attempt.edit.put(replace(element, translations=tuple(sorted([*by_place.values(), *new]))))


class MarkUndeveloped(BaseOperation):
    """Says whether a goal or strategy is knowingly left without support."""

    type: Literal["SetUndeveloped", "ClearUndeveloped"]
    element: Id

    def apply(self, attempt: Attempt) -> None:
        element, undeveloped = attempt.get(Element, self.element), self.type == "SetUndeveloped"
        attempt.rely(f"role {element.id}", element.role)
        if undeveloped and element.role not in ("goal", "strategy"):
            raise Invalid(
                f"only a goal or strategy can be undeveloped; {element.id} is {element.role}"
            )
        attempt.overwrite(f"undeveloped {element.id}", str(element.undeveloped).lower())
        attempt.edit.put(replace(element, undeveloped=undeveloped))
