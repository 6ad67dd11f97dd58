"""Webhooks, and their deliveries: both the queue and the log."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import httpx2
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    RowMapping,
    Table,
    Text,
    select,
)

from casewright_owner.inbox.notices import Noticed, notice_columns
from casewright_owner.kernel.access import still_member
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, optional, required
from casewright_owner.kernel.timers import prune
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.settings import Settings

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    case_column(),
    # Signing needs the secret itself, so unlike a token's it is kept.
    *required(Text, "url", "secret", "created_by", "created_at"),
    *required(JSON, "kinds"),
    *required(Boolean, "case_text"),
    Index("webhooks_by_case", "case_id"),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("webhook_id", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
    case_column(),
    *notice_columns(),
    *required(Text, "case_name", "state"),
    *required(Integer, "attempts"),
    *optional(Text, "attempted_at", "outcome"),
    # Only while it is waiting.
    Column("due_at", Text, index=True),
    Index("deliveries_by_webhook", "webhook_id", "position"),
)

prune(
    "webhook deliveries", deliveries.c.at, deliveries.c.due_at.is_(None), after=timedelta(days=30)
)


def of_case(db: Connection, case_id: str) -> list[RowMapping]:
    listed = select(webhooks).filter_by(case_id=case_id).order_by("created_at", "id")
    return list(db.execute(listed).mappings())


def is_allowed(settings: Settings, url: str) -> bool:
    """Read by the parser of the client that sends, so that the two cannot disagree on the host."""
    try:
        given = httpx2.URL(url)
    except httpx2.InvalidURL:
        return False
    allowed = map(httpx2.URL, settings.webhook_origins)
    return not given.userinfo and any(
        (given.scheme, given.host, given.port) == (each.scheme, each.host, each.port)
        for each in allowed
    )


def why_stopped(db: Connection, settings: Settings, webhook: Mapping[Any, Any]) -> str | None:
    if not is_allowed(settings, webhook["url"]):
        return "The operator no longer allows its host."
    # Or someone who has left the case would go on hearing of its draft.
    since = datetime.fromisoformat(webhook["created_at"])
    adder = still_member(db, webhook["created_by"], webhook["case_id"], since)
    if not adder or adder[1] != "admin":
        return f"{webhook['created_by']}, who added it, is no longer an admin, or was disabled."
    return None


def enqueue(change: CaseChange, webhook_id: str, id: str, notice: dict[str, Any]) -> None:
    """One that is there for the same occasion counts this too."""
    counted = deliveries.update().filter_by(id=id).values(count=deliveries.c.count + 1)
    if not change.db.execute(counted).rowcount:
        row = {"id": id, "webhook_id": webhook_id, "case_name": change.case.name}
        row |= {"state": "waiting", "due_at": notice["at"]}
        change.db.execute(deliveries.insert(), notice | row | {"attempts": 0})


@subscribes(Noticed)
def enqueue_notice(change: CaseChange, noticed: Noticed) -> None:
    for webhook in of_case(change.db, change.case.id):
        if webhook["kinds"] is None or noticed.notice.kind in webhook["kinds"]:
            id = webhook["id"]
            enqueue(change, id, noticed.id_for(change, id), noticed.notice.row(change))
