"""The threads that are nonconformities. Each step in one goes into the audit log."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, func, select

from casewright_core.approval.audit_details import NonconformityNoted
from casewright_core.assessment.nonconformities import Nonconformity, RaisedNonconformity
from casewright_core.refusal import Refusal
from casewright_owner.comments import store as comments
from casewright_owner.comments.store import threads
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import find_group
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import Admitted, require_person
from casewright_owner.kernel.transactions import CaseChange
from casewright_wire.messages.comments import LinkedAnswer, Thread

Step = Literal["raised", "changed", "closed", "reopened"]


@dataclass(frozen=True)
class NonconformityMoved:
    thread: Thread
    step: Step
    was: Nonconformity | None


def amend(change: CaseChange, by: Admitted, thread: Thread, given: dict[str, Any]) -> None:
    """Sets these fields of a stored thread's nonconformity, or makes it one."""
    db, was = change.db, thread.nonconformity
    require_person(by.caller)
    _require_right(by, given)
    if not thread.by_assessor or not (was or "severity" in given):
        detail = "Only an assessor's thread can be a nonconformity, once they give it a `severity`."
        raise Refusal("invalid-request", detail)
    if thread.state != "open":
        raise Refusal("invalid-request", "This thread is closed.", "Reopen it first.")
    team = (
        m for m in cases.list_members(db, by.case.id) if m.role != "assessor" and not m.disabled
    )
    if (name := given.get("assignee")) and name not in (member.username for member in team):
        detail = f"{name[:80]!r} is no member of this case's team."
        raise Refusal("invalid-request", detail, "Assign it to a member who is not an assessor.")
    if (id := given.get("group_id")) and find_group(db, by, id).state == "rejected":
        raise Refusal("invalid-request", "That group was rejected, and so answers nothing.")
    last = select(func.max(threads.c.number)).filter_by(case_id=by.case.id)
    fields = dict(was) if was else {"number": (db.scalar(last) or 0) + 1}
    thread.nonconformity = Nonconformity(**fields | given)
    if thread.nonconformity != was:
        note(change, thread, "changed" if was else "raised", was)


def _require_right(by: Admitted, given: dict[str, Any]) -> None:
    if by.role == "assessor":
        if "group_id" in given:
            raise Refusal("forbidden", "The team links the answer.", "Leave out `group_id`.")
    elif given.keys() & {"severity", "due"}:
        detail = "Only an assessor raises a nonconformity, or sets its severity or due date."
        raise Refusal("forbidden", detail, "Reply in the thread instead.")
    elif not by.is_at_least("author"):
        raise Refusal(
            "forbidden", f"This needs the role author; {by.caller.username} has {by.role}."
        )


def note(change: CaseChange, thread: Thread, step: Step, was: Nonconformity | None) -> None:
    comments.save(change.db, thread)
    raised = _as_raised(change.db, thread)
    summary = f"{step.capitalize()} {raised.label} ({raised.severity}) on {thread.subject_id}"
    change.audit(summary, NonconformityNoted(**dict(raised), step=step))
    change.publish("comment", thread.id, for_assessors=True)
    change.tell(NonconformityMoved(thread, step, was))


def answer_to(db: Connection, thread: Thread, *, sees_draft: bool) -> LinkedAnswer | None:
    id = thread.nonconformity and thread.nonconformity.group_id
    if not (id and (group := groups.group(db, id))):
        return None
    if group.state == "promoted":
        return LinkedAnswer(state="accepted", title=group.title, version=group.promoted_in)
    is_live = group.state in ("building", "ready")
    title = group.title if sees_draft else ""
    return LinkedAnswer(state="proposed" if is_live else "withdrawn", title=title, version=None)


def on_record(db: Connection, case_id: str) -> list[RaisedNonconformity]:
    query = select(threads.c.record).filter_by(case_id=case_id).where(threads.c.number.is_not(None))
    return [_as_raised(db, Thread(**each)) for each in db.scalars(query.order_by(threads.c.number))]


def _as_raised(db: Connection, thread: Thread) -> RaisedNonconformity:
    assert thread.nonconformity
    answer = answer_to(db, thread, sees_draft=False)
    return RaisedNonconformity(
        **dict(thread.nonconformity),
        comment_id=thread.id,
        subject_id=thread.subject_id,
        assessor=thread.author,
        text=thread.text,
        raised_in=thread.accepted_version,
        answered_in=answer.version if answer else None,
    )
