"""Posts each waiting delivery, signed as the Standard Webhooks scheme says."""

import asyncio
import json
from datetime import datetime

import httpx2
from sqlalchemy import Connection, RowMapping, select
from standardwebhooks import Webhook

from casewright_owner.inbox.notices import Notice
from casewright_owner.kernel import retries
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.timers import promptly
from casewright_owner.settings import Settings
from casewright_owner.webhooks.store import deliveries, webhooks, why_stopped


def _due(owner: Owner, db: Connection) -> list[str]:
    due = select(deliveries.c.webhook_id).where(retries.is_due(deliveries.c.due_at, owner.clock()))
    return list(db.scalars(due.distinct()))


@promptly(_due, at_once=16)
async def _deliver(owner: Owner, webhook_id: str) -> None:
    """Stops at a failure, so that a receiver that hangs keeps no other waiting for long."""
    own = select(webhooks).filter_by(id=webhook_id)
    webhook = await owner.database.read(lambda db: db.execute(own).mappings().first())
    while webhook and await _attempt(owner, webhook):
        pass


async def _attempt(owner: Owner, webhook: RowMapping) -> bool:
    """Tries the oldest delivery that is due. Returns whether there was one, and it arrived."""
    now, lease = owner.clock(), owner.after(retries.LEASE)

    def take(db: Connection) -> tuple[RowMapping, str | None] | None:
        due = select(deliveries).filter_by(webhook_id=webhook["id"]).order_by("position").limit(1)
        row = db.execute(due.where(retries.is_due(deliveries.c.due_at, now))).mappings().first()
        if row is None:
            return None
        begun = {"attempts": row["attempts"] + 1, "attempted_at": owner.now(), "due_at": lease}
        db.execute(deliveries.update().filter_by(id=row["id"]), begun)
        return row, why_stopped(db, owner.settings, webhook)

    if (taken := await owner.database.write(take, webhook["case_id"])) is None:
        return False
    delivery, stopped = taken
    arrived, outcome = False, f"Not sent. {stopped}"
    if not stopped:
        body = _body(owner.settings, delivery, case_text=webhook["case_text"])
        arrived, outcome = await _post(webhook, delivery["id"], body, now)
    result = {"outcome": outcome, "state": "delivered" if arrived else "failed", "due_at": None}
    if not (arrived or stopped) and delivery["attempts"] < len(retries.PAUSES):
        result |= {"state": "waiting", "due_at": owner.after(retries.PAUSES[delivery["attempts"]])}
    # Unless an admin has asked for another attempt meanwhile.
    record = deliveries.update().filter_by(id=delivery["id"], due_at=lease).values(result)
    await owner.database.write(lambda db: db.execute(record).rowcount, webhook["case_id"])
    return arrived


def _body(settings: Settings, delivery: RowMapping, *, case_text: bool) -> str:
    names = ["case_id", "subject_id", "count", "actor", "agent"]
    data = {name: delivery[name] for name in names + ["case_name", "title", "note"] * case_text}
    if delivery["kind"] != "ping":
        notice = Notice.of(delivery)
        data["summary"] = notice.summary(case_text=case_text)
        data["link"] = settings.page_address(notice.link(delivery["case_id"]))
    return json.dumps({"type": delivery["kind"], "timestamp": delivery["at"], "data": data})


async def _post(webhook: RowMapping, id: str, body: str, now: datetime) -> tuple[bool, str]:
    """The answer's body is never read: the log would show a case's admin another server's pages."""
    headers = {
        "content-type": "application/json",
        "user-agent": "Casewright",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(webhook["secret"]).sign(id, now, body),
    }
    try:
        async with (
            asyncio.timeout(retries.ATTEMPT_SECONDS),
            httpx2.AsyncClient(timeout=None, follow_redirects=False) as http,
            http.stream("POST", webhook["url"], content=body, headers=headers) as response,
        ):
            unfollowed = " A redirect is not followed." if response.is_redirect else ""
            return response.is_success, f"It answered {response.status_code}.{unfollowed}"
    except TimeoutError:
        return False, "It did not answer in time."
    except httpx2.ConnectError:
        return False, "It could not be reached, or its certificate is not trusted."
    except (httpx2.HTTPError, httpx2.InvalidURL):
        return False, "It broke off, or its answer could not be read."
