"""Telling people when they are needed."""

from casewright_web.api import Api
from casewright_wire.messages import inbox


def add(api: Api) -> None:
    api.relay("GET /inbox", inbox.ListInbox, "List what has happened in the caller's cases")
    api.relay("POST /inbox/read", inbox.MarkInboxRead, "Mark every item as read")
    api.relay("POST /inbox/{item_id}/read", inbox.MarkItemRead, "Mark one item as read")
