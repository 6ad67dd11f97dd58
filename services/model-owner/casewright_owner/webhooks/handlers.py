"""Adding and removing webhooks, and looking at what was sent to them."""

import secrets
from base64 import b64encode

import httpx2
from sqlalchemy import Connection, RowMapping, func, select

from casewright_core.approval.audit_details import WebhookAdded, WebhookRemoved
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.owner import new_id
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.webhooks import store
from casewright_owner.webhooks.store import deliveries, webhooks
from casewright_wire.bus import Done
from casewright_wire.messages import webhooks as messages
from casewright_wire.messages.webhooks import Delivery

_MOST = 10


def _webhook(db: Connection, by: Admitted, id: str) -> RowMapping:
    if row := db.execute(select(webhooks).filter_by(case_id=by.case.id, id=id)).mappings().first():
        return row
    raise Refusal("not-found", f"This case has no webhook {id[:80]!r}.")


def _delivery(db: Connection, webhook_id: str, id: str) -> Delivery:
    own = select(deliveries).filter_by(webhook_id=webhook_id, id=id)
    if row := db.execute(own).mappings().first():
        return Delivery.model_validate(row)
    raise Refusal("not-found", f"This webhook has no delivery {id[:80]!r}.")


@handles(messages.ListWebhooks)
async def list_webhooks(work: Work, call: messages.ListWebhooks) -> messages.Webhooks:
    settings = work.owner.settings

    def load(db: Connection, by: Admitted) -> messages.Webhooks:
        def shown(row: RowMapping) -> messages.Webhook:
            stopped = store.why_stopped(db, settings, row)
            return messages.Webhook.model_validate({**row, "stopped": stopped})

        page = call.page(store.of_case(db, by.case.id), shown)
        return messages.Webhooks(**page, allowed_hosts=settings.webhook_origins)

    return await work.read(load)


@handles(messages.AddWebhook)
async def add_webhook(work: Work, call: messages.AddWebhook) -> messages.AddedWebhook:
    settings = work.owner.settings

    def decide(change: CaseChange, by: Admitted) -> messages.AddedWebhook:
        if not store.is_allowed(settings, call.url):
            allowed = " or ".join(settings.webhook_origins)
            detail = f"The address must begin with {allowed}, and hold no password."
            detail = detail if allowed else "This site sends no webhooks."
            raise Refusal("invalid-request", detail, "Ask the operator to allow the host.")
        if len(store.of_case(change.db, by.case.id)) >= _MOST:
            raise Refusal("too-large", f"A case has at most {_MOST} webhooks.", "Remove one.")
        id, host = new_id("hook"), httpx2.URL(call.url).host
        row = call.model_dump(include={"case_id", "url", "kinds", "case_text"})
        row |= {"id": id, "created_by": change.actor, "created_at": written(change.now)}
        row["secret"] = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
        change.db.execute(webhooks.insert(), row)
        # The rest of the address is often a secret, and every member reads the log.
        summary = f"Added a webhook to {host}, {'with' if call.case_text else 'without'} case text"
        change.audit(summary, WebhookAdded(id=id, host=host, case_text=call.case_text))
        return messages.AddedWebhook.model_validate(row | {"stopped": None})

    return await work.commit(decide, guarded=False)


@handles(messages.RemoveWebhook)
async def remove_webhook(work: Work, call: messages.RemoveWebhook) -> Done:
    def decide(change: CaseChange, by: Admitted) -> Done:
        host = httpx2.URL(_webhook(change.db, by, call.webhook_id)["url"]).host
        change.db.execute(webhooks.delete().filter_by(id=call.webhook_id))
        change.audit(f"Removed the webhook to {host}", WebhookRemoved(id=call.webhook_id))
        return Done()

    return await work.commit(decide, guarded=False)


@handles(messages.PingWebhook)
async def ping(work: Work, call: messages.PingWebhook) -> Delivery:
    def decide(change: CaseChange, by: Admitted) -> Delivery:
        id, hook = new_id("ping"), _webhook(change.db, by, call.webhook_id)["id"]
        about = {"kind": "ping", "case_id": by.case.id, "subject_id": hook, "actor": change.actor}
        empty = {"title": "", "note": "", "count": 1}
        store.enqueue(change, hook, id, about | empty | {"at": written(change.now)})
        return _delivery(change.db, hook, id)

    return await work.commit(decide, guarded=False)


@handles(messages.ListDeliveries)
async def list_deliveries(work: Work, call: messages.ListDeliveries) -> Page[Delivery]:
    def load(db: Connection, by: Admitted) -> Page[Delivery]:
        own = deliveries.c.webhook_id == _webhook(db, by, call.webhook_id)["id"]
        page = select(deliveries).where(own).order_by(deliveries.c.position.desc())
        if call.cursor:
            page = page.where(deliveries.c.position <= int(call.cursor))
        rows = db.execute(page.limit(call.limit + 1)).mappings().all()
        return Page[Delivery](
            items=[Delivery.model_validate(row) for row in rows[: call.limit]],
            next_cursor=str(rows[-1]["position"]) if len(rows) > call.limit else None,
            total=db.execute(select(func.count()).where(own)).scalar_one(),
        )

    return await work.read(load)


@handles(messages.RetryDelivery)
async def retry(work: Work, call: messages.RetryDelivery) -> Delivery:
    def decide(change: CaseChange, by: Admitted) -> Delivery:
        hook = _webhook(change.db, by, call.webhook_id)["id"]
        own = deliveries.update().filter_by(webhook_id=hook, id=call.delivery_id)
        change.db.execute(own.values(state="waiting", due_at=written(change.now)))
        return _delivery(change.db, hook, call.delivery_id)

    return await work.commit(decide, guarded=False)
