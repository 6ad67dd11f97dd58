"""The two checks on a call that raises the revision: is it a repeat, and is it stale?"""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.store import logs
from casewright_owner.store.cases import CaseRow
from casewright_wire.messages.calls import CaseCall

_CHANGES_SHOWN = 100


@dataclass(frozen=True)
class Repeat:
    """Where a call's answer is kept, if it gave a key, and what it asked for."""

    place: dict[str, str] | None
    request_digest: str

    @classmethod
    def of(cls, admitted: Admitted, call: CaseCall[Any], key: str | None) -> "Repeat":
        if key is None:
            return cls(None, "")
        asked = call.subject() + call.model_dump_json(exclude={"credential"})
        place = {"case_id": admitted.case.id, "credential_id": admitted.caller.id}
        return cls(place | {"key_digest": digest(key.encode())}, digest(asked.encode()))

    def first_answer(self, db: Connection) -> str | None:
        kept = logs.kept_answer(db, self.place) if self.place else None
        if kept and kept[0] != self.request_digest:
            detail = "This idempotency key was used for a call with other arguments."
            raise Refusal("idempotency-key-reused", detail)
        return kept[1] if kept else None

    def keep(self, db: Connection, answer: BaseModel) -> None:
        if self.place:
            logs.keep_answer(db, self.place, self.request_digest, answer.model_dump_json())


def require_revision(db: Connection, case: CaseRow, expected: int) -> None:
    if expected == case.revision:
        return
    events, total = logs.events_after(db, case.id, expected, 0, _CHANGES_SHOWN)
    raise Refusal(
        "stale-revision",
        f"The call was based on revision {expected}; the draft is at {case.revision}.",
        current_working_revision=case.revision,
        changes=[event.model_dump(mode="json") for event in events],
        changes_total=total,
    )
