"""A case's webhooks, and the log of what was sent to them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from casewright_core.queries.paging import Cursor, Limit, Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import CaseCall, IdempotencyKey, Need
from casewright_wire.messages.inbox import NoticeKind

_ADMIN = Need("admin", person=True, while_archived=True)


class Webhook(BaseModel):
    id: str
    url: str
    kinds: list[NoticeKind] | None = Field(description="Null is every kind, now and later.")
    case_text: bool
    created_by: str
    created_at: Timestamp
    stopped: str | None = Field(description="Why nothing can be sent to it now.")


class AddedWebhook(Webhook):
    secret: str = Field(description="For checking signatures. It is shown this once.")


class Webhooks(Page[Webhook]):
    allowed_hosts: list[str] = Field(description="Empty until the operator allows some.")


class Delivery(BaseModel):
    id: str = Field(description="The `webhook-id` header of every attempt.")
    kind: NoticeKind | Literal["ping"]
    at: Timestamp
    state: Literal["waiting", "delivered", "failed"]
    attempts: int
    attempted_at: Timestamp | None
    due_at: Timestamp | None = Field(description="When it is next tried.")
    outcome: str | None = Field(description="Of the latest attempt, in a sentence.")


class ListWebhooks(CaseCall[Webhooks], Paged):
    needs = _ADMIN


class AddWebhook(CaseCall[AddedWebhook]):
    needs = Need("admin", person=True)
    url: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]
    kinds: Annotated[list[NoticeKind], Field(min_length=1, max_length=100)] | None = None
    case_text: bool = Field(False, description="Also send names, titles, reasons and comments.")
    idempotency_key: IdempotencyKey | None = None


class RemoveWebhook(CaseCall[Done]):
    needs = _ADMIN
    webhook_id: str


class PingWebhook(CaseCall[Delivery]):
    needs = _ADMIN
    webhook_id: str


class ListDeliveries(CaseCall[Page[Delivery]]):
    """Newest first."""

    needs = _ADMIN
    webhook_id: str
    limit: Limit = 100
    cursor: Cursor | None = None


class RetryDelivery(CaseCall[Delivery]):
    """Sends it again now, with the same id and body."""

    needs = _ADMIN
    webhook_id: str
    delivery_id: str
