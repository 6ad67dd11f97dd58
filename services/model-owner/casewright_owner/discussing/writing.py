"""Starting, answering, resolving and reopening threads, and deciding who may read each comment."""

from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.discussing.threads import find_thread, quote_group, take_quotes
from casewright_owner.drafting.repeats import Repeat, require_revision
from casewright_owner.owner import Owner, new_id
from casewright_owner.store import cases, comments, groups
from casewright_wire.messages import comments as messages
from casewright_wire.messages.comments import Audience, Comment, Thread

MOST_REPLIES = 500
# How long a client may take to reissue an interrupted call.
_REISSUE = timedelta(minutes=1)


def _audience(by: Admitted, asked: Audience | None, default: Audience) -> Audience:
    if not by.is_at_least("viewer"):
        if asked == "team":
            raise Refusal("forbidden", "An assessor writes for everyone.", "Leave out `audience`.")
        return "everyone"
    if by.caller.agent:
        # It reads the draft and may quote it. Only a person chooses to tell an assessor.
        if asked == "everyone":
            detail = "An agent or a pipeline writes for the team."
            raise Refusal("forbidden", detail, "Leave out `audience`.")
        return "team"
    return asked or default


def _comment(owner: Owner, by: Admitted, prefix: str, text: str, audience: Audience) -> Comment:
    return Comment(
        id=new_id(prefix),
        text=text,
        author=by.caller.username,
        agent=by.caller.agent,
        audience=audience,
        working_revision=by.case.revision,
        accepted_version=by.case.accepted_version,
        created_at=owner.clock(),
    )


async def add_comment(owner: Owner, call: messages.AddComment) -> Thread:
    id = call.subject_id

    def earlier(db: Connection, by: Admitted) -> tuple[Admitted, Thread | None]:
        if first := Repeat.of(by, call, call.idempotency_key).first_answer(db):
            return by, find_thread(db, by, Thread.model_validate_json(first).id)
        if call.expected_working_revision is not None:
            _require_revision(db, by, call.expected_working_revision)
        return by, None

    def keep(db: Connection, _: Admitted) -> Thread:
        cases.advance(db, by.case)
        audience = _audience(by, call.audience, "team")
        quote = quoted.accepted if audience == "everyone" else quoted.working or quoted.accepted
        group = groups.group(db, id) if by.is_at_least("viewer") else None
        if group and group.case_id != by.case.id:
            group = None
        if quote is None and audience == "everyone" and (quoted.working or group):
            detail = f"{id} exists only in the draft, which an assessor does not see."
            raise Refusal("invalid-request", detail, "Write for the team.")
        quote = quote_group(group) if group else quote
        if quote is None:
            raise Refusal("not-found", f"This case has no element, link or group {id[:80]!r}.")
        first = _comment(owner, by, "cmt", call.text, audience)
        thread = Thread(
            **dict(first), subject_id=id, quote=quote, by_assessor=by.role == "assessor"
        )
        comments.add(db, by.case.id, thread)
        Repeat.of(by, call, call.idempotency_key).keep(db, thread)
        return thread

    async with owner.turn(call.case_id):
        by, thread = await owner.read(call, earlier)
        if thread:
            return thread
        quoted = (await take_quotes(owner, by, [id]))[0][id]
        thread = await owner.write(call, keep)
    await owner.announce(by.case, "comment", for_assessors=thread.audience == "everyone")
    return thread


def _require_revision(db: Connection, by: Admitted, expected: int) -> None:
    """The changes that a stale call is told of are the draft's, and not for an assessor."""
    try:
        require_revision(db, by.case, expected)
    except Refusal as stale:
        if not by.is_at_least("viewer"):
            stale.facts |= {"changes": [], "changes_total": 0}
        raise


async def reply_comment(owner: Owner, call: messages.ReplyComment) -> Comment:
    def load(db: Connection, by: Admitted) -> tuple[Admitted, Thread, Comment | None]:
        thread = find_thread(db, by, call.comment_id)
        if call.idempotency_key:
            first = Repeat.of(by, call, call.idempotency_key).first_answer(db)
            id = first and Comment.model_validate_json(first).id
        else:
            id = comments.last_reply_by(db, thread.id, by.caller.id)
        same = next((r for r in thread.replies if r.id == id and r.text == call.text), None)
        if same and not call.idempotency_key and not _is_reissue(owner, call, thread, same):
            same = None
        return by, thread, same

    def keep(db: Connection, _: Admitted) -> Comment:
        cases.advance(db, by.case)
        reply = _comment(owner, by, "rpl", call.text, audience)
        comments.add_reply(db, thread.id, by.caller.id, reply)
        Repeat.of(by, call, call.idempotency_key).keep(db, reply)
        return reply

    async with owner.turn(call.case_id):
        by, thread, reply = await owner.read(call, load)
        if reply:
            return reply
        if len(thread.replies) >= MOST_REPLIES:
            detail = f"A thread holds at most {MOST_REPLIES} replies."
            raise Refusal("too-large", detail, "Start another thread.")
        if thread.audience == "team" and call.audience == "everyone":
            detail = "This thread is for the team, and so is every reply in it."
            raise Refusal("invalid-request", detail, "Start a thread for everyone.")
        quoted = (await take_quotes(owner, by, [thread.subject_id]))[0][thread.subject_id]
        # An answer to an assessor is meant for them, unless it may well hold the draft's wording.
        answers_assessor = thread.by_assessor and quoted.settled
        audience = _audience(by, call.audience, "everyone" if answers_assessor else "team")
        reply = await owner.write(call, keep)
    await owner.announce(by.case, "comment", for_assessors=audience == "everyone")
    return reply


def _is_reissue(owner: Owner, call: messages.ReplyComment, thread: Thread, same: Comment) -> bool:
    """Saying the same again is a new reply only later on, and after somebody else has spoken."""
    is_fresh = same is thread.replies[-1] or owner.clock() - same.created_at < _REISSUE
    return is_fresh and call.audience in (None, same.audience)


async def set_state(owner: Owner, call: messages.ResolveComment | messages.ReopenComment) -> Thread:
    state: messages.ThreadState = "open" if isinstance(call, messages.ReopenComment) else "resolved"

    def work(db: Connection, by: Admitted) -> tuple[Admitted, Thread]:
        thread, name = find_thread(db, by, call.comment_id), by.caller.username
        _require_right_to_set(by, thread, state)
        if thread.state != state:
            cases.advance(db, by.case)
            ending = (name, owner.clock()) if state == "resolved" else (None, None)
            thread.state, (thread.resolved_by, thread.resolved_at) = state, ending
            comments.save(db, thread)
            if thread.by_assessor:
                _audit_state(owner, db, by, thread)
        return by, thread

    async with owner.turn(call.case_id):
        by, thread = await owner.write(call, work)
    await owner.announce(by.case, "comment", for_assessors=thread.audience == "everyone")
    return thread


def _require_right_to_set(by: Admitted, thread: Thread, state: messages.ThreadState) -> None:
    if by.caller.agent:
        raise Refusal("forbidden", "Whether a point is settled is for a person to say.")
    if thread.by_assessor and by.role == "assessor":
        return
    if thread.by_assessor and state == "resolved":
        detail = f"{thread.author} began this thread as an assessor, so only an assessor closes it."
        raise Refusal("forbidden", detail, "Reply, and leave it to an assessor.")
    if thread.author != by.caller.username and not by.is_at_least("author"):
        detail = f"Only {thread.author} or someone with the role author may do this."
        raise Refusal("forbidden", detail, "Reply instead.")


def _audit_state(owner: Owner, db: Connection, by: Admitted, thread: Thread) -> None:
    """Ids only: the log travels in bundles and reports, and what people wrote does not."""
    did = "Resolved" if thread.state == "resolved" else "Reopened"
    summary = f"{did} the thread that the assessor {thread.author} began on {thread.subject_id}"
    details = thread.model_dump(include={"subject_id", "author", "state"})
    audit(owner, db, by, "comment", summary, comment_id=thread.id, **details)
