"""The wording that a new thread is about: the one that its writer saw."""

from sqlalchemy import Connection

from casewright_core.discussion import Quote
from casewright_core.refusal import Refusal
from casewright_owner.drafts import provenance
from casewright_owner.kernel.access import Admitted
from casewright_wire.messages.comments import SeenWording


def as_seen(
    db: Connection,
    by: Admitted,
    id: str,
    seen: SeenWording,
    now: Quote,
    translated: Quote | None,
    *,
    of_draft: bool,
) -> Quote:
    """A caller can only point to a wording that the subject really had, and that may be quoted."""
    wording = {"text": seen.text, "description": seen.description}
    if any(each and each.model_dump(include=set(wording)) == wording for each in (now, translated)):
        return now
    had: set[str | None] = set()
    rewordings = provenance.of(db, by.case.id, id, with_draft=of_draft)
    versions = set[int | None]()
    for each in (each for each in rewordings if each.action == "reworded"):
        # A group may go through several wordings, of which a version holds only the last.
        if of_draft or each.version not in versions:
            had.add(each.before)
        versions.add(each.version)
    if all(value in had or value == getattr(now, field) for field, value in wording.items()):
        return now.model_copy(update=wording)
    raise Refusal(
        "stale-revision",
        f"{id} does not read as it did when this comment was begun.",
        "Read it again, and send the comment with that wording.",
        current_working_revision=by.case.revision,
    )
