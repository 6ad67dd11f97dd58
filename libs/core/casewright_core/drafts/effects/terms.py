"""The case's glossary."""

from msgspec.structs import replace

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Term
from casewright_core.drafts import operations as ops
from casewright_core.drafts.attempt import Attempt, Invalid


def create_term(attempt: Attempt, op: ops.CreateTerm) -> str:
    id = attempt.new_id(PREFIXES["term"])
    attempt.edit.put(Term(id, op.name, op.text))
    return id


def update_term(attempt: Attempt, op: ops.UpdateTerm) -> None:
    term = attempt.get(Term, op.element)
    given = op.model_dump(include={"name", "text"}, exclude_none=True)
    if not given:
        raise Invalid("give a new `name`, a new `text` or both")
    for field in given:
        attempt.overwrite(f"{field} {term.id}", getattr(term, field))
    attempt.edit.put(replace(term, **given))


def remove_term(attempt: Attempt, op: ops.RemoveTerm) -> None:
    term = attempt.get(Term, op.element)
    attempt.rely_on_whole(term)
    attempt.edit.drop(term)
