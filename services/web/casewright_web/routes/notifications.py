"""Telling people when they are needed."""

from casewright_web.api import Api
from casewright_wire.messages import inbox, mail, webhooks

HOOKS = "/cases/{case_id}/webhooks"
HOOK = f"{HOOKS}/{{webhook_id}}"


def add(api: Api) -> None:
    api.relay("GET /inbox", inbox.ListInbox, "List what has happened in the caller's cases")
    api.relay("POST /inbox/read", inbox.MarkInboxRead, "Mark every item as read")
    api.relay("POST /inbox/{item_id}/read", inbox.MarkItemRead, "Mark one item as read")

    api.relay("GET /me/mail", mail.GetMailChoice, "Read how the caller is mailed")
    api.relay("PUT /me/mail", mail.SetMailChoice, "Choose how to be mailed")
    api.relay("POST /me/mail/confirm", mail.ConfirmAddress, "Confirm the address with its code")

    api.relay(f"GET {HOOKS}", webhooks.ListWebhooks, "List the webhooks")
    api.relay(f"POST {HOOKS}", webhooks.AddWebhook, "Add a webhook", status=201)
    api.relay(f"DELETE {HOOK}", webhooks.RemoveWebhook, "Remove a webhook, and its deliveries")
    api.relay(f"POST {HOOK}/ping", webhooks.PingWebhook, "Send it a test", status=202)
    api.relay(f"GET {HOOK}/deliveries", webhooks.ListDeliveries, "List what was sent to it")
    retry = f"POST {HOOK}/deliveries/{{delivery_id}}/retry"
    api.relay(retry, webhooks.RetryDelivery, "Send a delivery again", status=202)
