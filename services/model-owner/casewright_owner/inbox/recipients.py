"""Who is told of what. Each function runs in the transaction of the change that it tells of."""

from dataclasses import replace

from sqlalchemy import Connection, func, select

from casewright_core.drafts.groups import Move
from casewright_core.status.values import StatusChange, in_words, is_worse
from casewright_owner.comments.readers import thread_readers
from casewright_owner.comments.store import replies
from casewright_owner.comments.writing import Commented
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import is_author
from casewright_owner.drafts.revision import GroupMoved
from casewright_owner.inbox import store as inbox
from casewright_owner.inbox.notices import Notice, Noticed
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import RANKS
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.plans.accepted import VersionAccepted
from casewright_wire.messages.calls import MemberRole
from casewright_wire.messages.comments import Thread
from casewright_wire.messages.inbox import NoticeKind

_MOVES: dict[Move, NoticeKind] = {
    "submit": "group-ready",
    "request-changes": "changes-requested",
    "reject": "group-rejected",
    "promote": "group-promoted",
    "revert": "group-reverted",
}
_NAMED = 3


def others(change: CaseChange, notice: Notice, least: MemberRole) -> list[str]:
    """The members of at least that role, but for whoever did it. What their agent does is news."""
    return [
        member.username
        for member in cases.list_members(change.db, change.case.id)
        if RANKS.index(member.role) >= RANKS.index(least)
        and not member.disabled
        and (notice.agent or member.username != notice.actor)
    ]


def tell_members(change: CaseChange, noticed: Noticed, least: MemberRole) -> None:
    change.tell(noticed)
    inbox.add(change, noticed, others(change, noticed.notice, least), least)


def first_few(sentences: list[str]) -> str:
    return " ".join(sentences[:_NAMED]) + (" There are more." if sentences[_NAMED:] else "")


@subscribes(GroupMoved)
def tell_of_group(change: CaseChange, moved: GroupMoved) -> None:
    group, caller, kind = moved.group, moved.caller, _MOVES.get(moved.move)
    if group.state == moved.was:
        return
    inbox.settle_group(change.db, group.id)
    if kind is None:
        return
    # A review's suggestions are the model's work, and news to whoever started it too.
    is_suggestion = kind == "group-ready" and group.review_id and not group.decisions
    agent = group.agent if is_suggestion else caller.agent
    notice = Notice(kind, group.id, caller.username, agent, group.title, moved.note)
    noticed = Noticed(notice, f"revision {change.case.revision}")
    change.tell(noticed)
    least: MemberRole = "approver" if kind == "group-ready" else "viewer"
    told = others(change, notice, least)
    if kind != "group-ready":
        told = [name for name in told if name == group.author and not is_author(caller, group)]
    elif change.case.independent_approver:
        told = [name for name in told if name != group.author]
    ids = inbox.add(change, noticed, told, least)
    if kind in ("group-ready", "changes-requested"):
        inbox.await_group(change.db, ids, group.id)


@subscribes(Commented)
def tell_of_comment(change: CaseChange, commented: Commented) -> None:
    db, thread, comment = change.db, commented.thread, commented.comment
    kind: NoticeKind = "new-thread" if comment.id == thread.id else "reply"
    title = thread.quote.name or thread.subject_id
    notice = Notice(kind, thread.id, comment.author, comment.agent, title, comment.text)
    # A nonconformity is announced as that, so only those whom it mentions hear of its thread.
    is_announced = kind == "new-thread" and thread.nonconformity is not None
    if not is_announced:
        change.tell(Noticed(notice, comment.id))
    least: MemberRole = "assessor" if comment.audience == "everyone" else "viewer"
    involved, may_read = _involved(db, thread), set(others(change, notice, least))
    if thread.nonconformity and not is_announced:
        involved.add(thread.nonconformity.assignee)
    if thread.by_assessor and comment.author == thread.author and not is_announced:
        involved.update(others(change, notice, "author"))
    position = db.scalar(select(func.max(replies.c.position)).filter_by(thread_id=thread.id)) or 0
    for each, names in (
        (replace(notice, kind="mention"), set(comment.mentions)),
        (notice, involved - set(comment.mentions)),
    ):
        inbox.add(change, Noticed(each, comment.id), sorted(names & may_read), least, position)


def _involved(db: Connection, thread: Thread) -> set[str]:
    """From the tables, since the thread as an assessor saw it lacks the team's replies."""
    wrote = select(text_in(replies.c.record, "author")).where(replies.c.thread_id == thread.id)
    named = select(thread_readers.c.username).filter_by(thread_id=thread.id, mentioned=True)
    group = groups.group(db, thread.subject_id) if thread.quote.kind == "group" else None
    authors = [thread.author, group.author] if group else [thread.author]
    return {*authors, *db.scalars(wrote), *db.scalars(named)}


@subscribes(VersionAccepted)
def tell_of_status(change: CaseChange, accepted: VersionAccepted) -> None:
    worse = {c.element: said for c in accepted.plan.status_changes if (said := _worsening(c))}
    if worse:
        delegation = accepted.receipt.standing_approval
        agent, note = delegation.token_name if delegation else None, first_few([*worse.values()])
        notice = Notice("status-worse", next(iter(worse)), change.actor, agent, note=note)
        tell_members(change, Noticed(notice, f"version {accepted.receipt.version}"), "assessor")


def _worsening(moved: StatusChange) -> str | None:
    label, after = moved.name or moved.element, moved.after
    if after is None or not is_worse(after, moved.before or "supported"):
        return None
    if moved.before is None:
        return f"The new top claim {label} is {in_words(after)}."
    return f"{label} was {in_words(moved.before)}, and is now {in_words(after)}."
