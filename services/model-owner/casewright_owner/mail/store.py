"""Each person's choice, and the inbox items that wait to be mailed."""

from datetime import datetime, timedelta

from sqlalchemy import Boolean, Column, Connection, ForeignKey, Integer, Row, Table, Text, select

from casewright_core.timestamps import written
from casewright_owner.inbox.store import ItemAdded
from casewright_owner.kernel.tables import metadata, optional, required
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_wire.messages.mail import Frequency

choices = Table(
    "mail_choices",
    metadata,
    Column("username", Text, ForeignKey("users.username"), primary_key=True),
    *required(Text, "frequency"),
    *required(Integer, "hour"),
    *required(Boolean, "confirmed"),
    *optional(Text, "address", "code_digest", "code_sent_at", "failure"),
)

waiting = Table(
    "waiting_mail",
    metadata,
    Column("item_id", Text, ForeignKey("inbox_items.id", ondelete="CASCADE"), primary_key=True),
    Column("username", Text, nullable=False, index=True),
    *required(Text, "due_at"),
    *required(Integer, "attempts"),
    # The items of a mail are settled at its first attempt, so that a repeat is the same mail.
    *optional(Text, "mail_id"),
)


def choice_of(db: Connection, username: str) -> Row[*tuple[object, ...]] | None:
    return db.execute(select(choices).filter_by(username=username)).first()


def next_mail(frequency: Frequency, hour: int, now: datetime) -> str:
    if frequency != "daily":
        return written(now)
    today = now.replace(hour=hour, minute=0, second=0, microsecond=0)
    return written(today if today > now else today + timedelta(days=1))


@subscribes(ItemAdded)
def queue(change: CaseChange, item: ItemAdded) -> None:
    choice = choice_of(change.db, item.username)
    if choice and choice.confirmed and choice.frequency != "never":
        row = {"item_id": item.id, "username": item.username, "attempts": 0}
        row["due_at"] = next_mail(choice.frequency, choice.hour, change.now)
        change.db.execute(waiting.insert(), row)
