"""Comment threads."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import comments

COMMENTS = f"{CASE}/comments"
THREAD = f"{COMMENTS}/{{comment_id}}"


def add(api: Api) -> None:
    api.relay(f"GET {COMMENTS}", comments.ListComments, "List the threads")
    api.relay(f"POST {COMMENTS}", comments.AddComment, "Start a thread", status=201)
    api.relay(f"GET {THREAD}", comments.GetComment, "Read a thread")
    api.relay(f"POST {THREAD}/replies", comments.ReplyComment, "Reply in a thread", status=201)
    api.relay(f"PUT {THREAD}/read", comments.MarkThreadRead, "Note how far the caller has read")
    api.relay(f"POST {THREAD}/resolve", comments.ResolveComment, "Mark a thread resolved")
    api.relay(f"POST {THREAD}/reopen", comments.ReopenComment, "Open a thread again")
    api.relay(
        f"PATCH {THREAD}/nonconformity",
        comments.SetNonconformity,
        "Make a thread a nonconformity, assign it, or link its answer",
    )
