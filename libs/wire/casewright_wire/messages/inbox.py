"""Each person's inbox: what has happened in their cases that they should know of."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.queries.paging import Cursor, Limit, Page
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import Call, Need

NoticeKind = Literal[
    "group-ready",
    "changes-requested",
    "group-rejected",
    "group-promoted",
    "group-reverted",
    "new-thread",
    "reply",
    "mention",
    "status-worse",
    "evidence-expiring",
    "sign-in-due",
    "verdict-against",
    "verdicts-lapsed",
    "signed-off",
    "nonconformity-raised",
    "nonconformity-assigned",
    "nonconformity-answered",
    "nonconformity-overdue",
    "nonconformity-closed",
]


class InboxItem(BaseModel):
    id: str
    kind: NoticeKind
    case_id: str
    case_name: str
    subject_id: str = Field(description="A group, a thread or an element: the first, of several.")
    count: int = Field(description="How many groups, or pieces of evidence, it stands for.")
    at: Timestamp
    actor: str | None = Field(description="Null when only time has passed.")
    agent: str | None = Field(description="The token or model that acted in the actor's name.")
    summary: str = Field(description="What happened, in a sentence for people.")
    note: str = Field(description="The start of the reason or comment, or what is affected.")
    link: str = Field(description="The path of the page that shows it.")
    read: bool
    settled: bool = Field(description="It asked for something that is no longer needed.")


class Inbox(Page[InboxItem]):
    unread: int = Field(description="In the whole inbox, and not only on this page.")


class ListInbox(Call[Inbox]):
    """Newest first. What arrives meanwhile does not shift the later pages."""

    needs = Need()
    unread: bool = Field(False, description="Only the items that have not been read.")
    limit: Limit = 100
    cursor: Cursor | None = None


class MarkItemRead(Call[Done]):
    needs = Need()
    item_id: str


class MarkInboxRead(Call[Done]):
    needs = Need()
    up_to: str | None = Field(None, description="The id of an item. Newer ones stay unread.")
