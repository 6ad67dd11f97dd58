"""Comment threads on elements, links and groups."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casewright_core.discussion import Quote
from casewright_core.drafts.operations import Text
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.messages.calls import CaseCall, IdempotencyKey, Need, Revision

# `team` is every member but the assessors.
Audience = Literal["everyone", "team"]
ThreadState = Literal["open", "resolved"]
Subject = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$", max_length=1_000)]


class Comment(BaseModel):
    id: str
    text: str
    author: str
    agent: str | None = Field(description="The name of the token that wrote it on its own account.")
    audience: Audience = Field(description="An assessor never sees `team`. It cannot be changed.")
    working_revision: int = Field(description="The revision at which it was written.")
    accepted_version: int
    created_at: Timestamp


class Thread(Comment):
    """A first comment and the replies to it, oldest first."""

    subject_id: str = Field(description="The id of an element, a link or a group.")
    quote: Quote
    by_assessor: bool = Field(
        default=False,
        description="Its author was an assessor when it began, so only an assessor may resolve it.",
    )
    state: ThreadState = "open"
    resolved_by: str | None = None
    resolved_at: Timestamp | None = None
    replies: list[Comment] = []


class ListedThread(Thread):
    standing: Literal["unchanged", "changed", "removed"] = Field(
        description="How the subject compares with `quote`, in the view that was read."
    )


class Threads(Answer, Page[ListedThread]):
    pass


class ListComments(CaseCall[Threads], Paged):
    """Oldest first."""

    needs = Need("assessor", agents=True)
    subject_id: Subject | None = None
    state: ThreadState | None = None
    group_id: str | None = Field(None, description="On this group, or on what it touched.")
    mine: bool = Field(False, description="On the caller's own groups, or on what they touched.")


class GetComment(CaseCall[ListedThread]):
    needs = Need("assessor")
    comment_id: str


class Writing(BaseModel):
    text: Text
    audience: Audience | None = Field(
        None,
        description="By default `team`. Only what an assessor writes, and a reply in an assessor's "
        "thread on a subject that the draft leaves alone, is by default for `everyone`.",
    )
    idempotency_key: IdempotencyKey | None = None


class AddComment(CaseCall[Thread], Writing):
    """A thread for `everyone` quotes the accepted wording, and one for `team` the working."""

    needs = Need("assessor", remarks=True)
    subject_id: Subject
    expected_working_revision: Revision | None = None


class ReplyComment(CaseCall[Comment], Writing):
    needs = Need("assessor", agents=True, remarks=True)
    comment_id: str


class ResolveComment(CaseCall[Thread]):
    needs = Need("assessor", remarks=True)
    comment_id: str


class ReopenComment(CaseCall[Thread]):
    needs = Need("assessor", remarks=True)
    comment_id: str
