"""The case's glossary."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Term
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    Ref,
    Text,
)


class CreateTerm(BaseOperation):
    """Defines a word: `name` is the word and `text` its meaning."""

    type: Literal["CreateTerm"]
    name: Text
    text: Text
    ref: Ref | None = None

    def apply(self, attempt: Attempt) -> str:
        id = attempt.new_id(PREFIXES["term"])
        attempt.edit.put(Term(id, self.name, self.text))
        return id


class UpdateTerm(BaseOperation):
    """Renames or redefines a term."""

    type: Literal["UpdateTerm"]
    element: Id
    name: Text | None = None
    text: Text | None = None

    verb = "rewords"

    def apply(self, attempt: Attempt) -> None:
        term = attempt.get(Term, self.element)
        given = self.model_dump(include={"name", "text"}, exclude_none=True)
        if not given:
            raise Invalid("give a new `name`, a new `text` or both")
        for field in given:
            attempt.overwrite(f"{field} {term.id}", getattr(term, field))
        attempt.edit.put(replace(term, **given))


class RemoveTerm(BaseOperation):
    """Removes a term."""

    type: Literal["RemoveTerm"]
    element: Id

    verb = "removes"

    def apply(self, attempt: Attempt) -> None:
        term = attempt.get(Term, self.element)
        attempt.rely_on_whole(term)
        attempt.edit.drop(term)
