"""The two checks on a call that changes something: is it a repeat, and is it stale?"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, select

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import event_log
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.tables import answers
from casewright_owner.kernel.timers import prune
from casewright_wire.messages.calls import CaseCall
from casewright_wire.messages.files import Upload

_CHANGES_SHOWN = 100
KEPT_FOR = timedelta(days=7)
_KEEP = answers.insert()
_KEPT = select(answers.c.request_digest, answers.c.answer).where(
    *(column == bindparam(column.name) for column in answers.primary_key)
)


@dataclass(frozen=True)
class Repeat:
    """Where a call's answer is kept, if it gave a key, and what it asked for."""

    place: dict[str, str] | None
    request_digest: str

    @classmethod
    def of(cls, admitted: Admitted, call: CaseCall[Any], key: str | None) -> "Repeat":
        if key is None:
            return cls(None, "")
        asked = call.subject() + call.model_dump_json(exclude={"credential", "file", "files"})
        sent = getattr(call, "files", None) or [getattr(call, "file", None)]
        asked += "".join(digest(file.packed) for file in sent if isinstance(file, Upload))
        place = {"case_id": admitted.case.id, "credential_id": admitted.caller.id}
        return cls(place | {"key_digest": digest(key.encode())}, digest(asked.encode()))

    def first_answer(self, db: Connection) -> str | None:
        kept = db.execute(_KEPT, self.place).first() if self.place else None
        if kept and kept.request_digest != self.request_digest:
            detail = "This idempotency key was used for a call with other arguments."
            raise Refusal("idempotency-key-reused", detail)
        return str(kept.answer) if kept else None

    def keep(self, db: Connection, answer: BaseModel, now: datetime) -> None:
        if self.place:
            kept = {"request_digest": self.request_digest, "answer": answer.model_dump_json()}
            db.execute(_KEEP, self.place | kept | {"created_at": written(now)})


def require_revision(db: Connection, by: Admitted, expected: int) -> None:
    if expected != by.case.revision:
        raise stale(db, by, expected)


def stale(db: Connection, by: Admitted, expected: int) -> Refusal:
    events, total = event_log.revisions_after(db, by, expected, 0, _CHANGES_SHOWN)
    return Refusal(
        "stale-revision",
        f"The call was based on revision {expected}; the draft is at {by.case.revision}.",
        current_working_revision=by.case.revision,
        changes=[event.model_dump(mode="json") for event in events],
        changes_total=total,
    )


prune("idempotency keys", answers.c.created_at, after=KEPT_FOR)
