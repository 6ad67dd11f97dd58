"""Changes to one element's own fields."""

from msgspec.structs import asdict, replace

from casewright_core.argument.records import Element, Evidence, TextField, Translation
from casewright_core.drafts import operations as ops
from casewright_core.drafts.attempt import Attempt, Invalid


def update_text(attempt: Attempt, op: ops.UpdateElementText) -> None:
    _reword(attempt, op.element, op.field, op.language, op.text)


def update_name(attempt: Attempt, op: ops.UpdateElementName) -> None:
    attempt.reserve(op.name)
    _reword(attempt, op.element, "name", op.language, op.name)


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


def mark_undeveloped(attempt: Attempt, op: ops.MarkUndeveloped) -> None:
    element, undeveloped = attempt.get(Element, op.element), op.type == "SetUndeveloped"
    attempt.rely(f"role {element.id}", element.role)
    if undeveloped and element.role not in ("goal", "strategy"):
        raise Invalid(f"only a goal or strategy can be undeveloped; {element.id} is {element.role}")
    attempt.overwrite(f"undeveloped {element.id}", str(element.undeveloped).lower())
    attempt.edit.put(replace(element, undeveloped=undeveloped))


def set_evidence(attempt: Attempt, op: ops.SetEvidence) -> None:
    element = attempt.get(Element, op.element)
    attempt.rely(f"role {element.id}", element.role)
    if element.role != "solution":
        raise Invalid(f"only a solution has an evidence record; {element.id} is {element.role}")
    given = op.model_dump(exclude={"type", "element"}, exclude_none=True)
    if not given:
        raise Invalid("give at least one of location, digest, version, owner and valid_until")
    old = asdict(element.evidence or Evidence())
    for field in given:
        attempt.overwrite(f"evidence.{field} {element.id}", old[field])
    new = Evidence(**(old | given))
    attempt.edit.put(replace(element, evidence=None if new == Evidence() else new))
