"""Reading the inbox, and marking its items as read."""

from sqlalchemy import Connection, RowMapping

from casewright_core.refusal import Refusal
from casewright_owner.inbox import store as inbox
from casewright_owner.inbox.notices import Notice
from casewright_owner.inbox.store import IS_READ, items
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.transactions import Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.bus import Done
from casewright_wire.messages import inbox as messages


def _shown(row: RowMapping) -> messages.InboxItem:
    notice = Notice.of(row)
    told = {"summary": notice.summary(), "link": notice.link(row["case_id"])}
    return messages.InboxItem.model_validate({**row, **told, "read": row["is_read"]})


@handles(messages.ListInbox)
async def list_inbox(work: Work, call: messages.ListInbox) -> messages.Inbox:
    def load(db: Connection, caller: Caller) -> messages.Inbox:
        own = inbox.visible(caller.username, caller)
        page = own.where(~IS_READ) if call.unread else own
        if call.cursor:
            page = page.where(items.c.position <= int(call.cursor))
        rows = db.execute(page.limit(call.limit + 1)).mappings().all()
        unread = inbox.count(db, own, ~IS_READ)
        return messages.Inbox(
            items=[_shown(row) for row in rows[: call.limit]],
            next_cursor=str(rows[-1]["position"]) if len(rows) > call.limit else None,
            total=unread if call.unread else inbox.count(db, own),
            unread=unread,
        )

    return await work.read_site(load)


@handles(messages.MarkItemRead, messages.MarkInboxRead)
async def mark_read(work: Work, call: messages.MarkItemRead | messages.MarkInboxRead) -> Done:
    def decide(transaction: Transaction, caller: Caller) -> Done:
        if caller.agent or caller.access == "read":
            detail = "Marking as read needs a person, or a personal token with draft access."
            raise Refusal("forbidden", detail, "Sign in.")
        db, own = transaction.db, inbox.visible(caller.username, caller)

        def position_of(id: str) -> int:
            if row := db.execute(own.where(items.c.id == id)).first():
                return int(row.position)
            detail = f"Your inbox has no item {id[:80]!r}."
            raise Refusal("not-found", detail, "Read the inbox again.")

        if isinstance(call, messages.MarkItemRead):
            own = own.where(items.c.position == position_of(call.item_id))
        elif call.up_to is not None:
            own = own.where(items.c.position <= position_of(call.up_to))
        inbox.mark_read(db, own)
        return Done()

    return await work.commit_site(decide)
