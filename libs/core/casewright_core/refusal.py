"""The one way anything says no: a code, its cause and what to do next."""

from typing import Any, Literal, Self

from pydantic import ValidationError

Code = Literal[
    "unauthenticated",
    "forbidden",
    "consent-required",
    "human-approval-required",
    "not-found",
    "stale-revision",
    "stale-file",
    "draft-conflict",
    "nothing-to-promote",
    "group-not-ready",
    "preview-changed",
    "impact-changed",
    "idempotency-key-reused",
    "already-exists",
    "case-archived",
    "too-large",
    "rate-limited",
    "invalid-request",
    "invalid-operation",
    "unreadable-file",
    "internal-error",
    "unavailable",
]

# Below 500 the fault is the caller's; from 500 it is ours.
_CODES: dict[Code, tuple[int, str]] = {
    "unauthenticated": (401, "Sign in, or send a token that is still valid."),
    "forbidden": (403, "Ask an admin of the case for the role this needs."),
    "consent-required": (403, "Ask an admin of the case to turn this consent on."),
    "human-approval-required": (403, "A person must sign in and do this themselves."),
    "not-found": (404, "Check the id against a fresh read."),
    "stale-revision": (409, "Read what changed, then send the call with the current revision."),
    "stale-file": (
        409,
        "Make the edit again in a fresh export. To overwrite the later versions instead, give the "
        "latest as `base_version`.",
    ),
    "draft-conflict": (409, "Change or reject the groups named, then try again."),
    "nothing-to-promote": (409, "Submit a group that changes the case, then make a plan."),
    "group-not-ready": (409, "Submit or reject the groups named, then try again."),
    "preview-changed": (409, "Preview the review again and confirm what it now shows."),
    "impact-changed": (409, "Read the impact again, and clear what it now shows."),
    "idempotency-key-reused": (409, "Use a new idempotency key for a different call."),
    "already-exists": (409, "Choose another name."),
    "case-archived": (409, "Ask an admin of the case to unarchive it."),
    "too-large": (413, "Split the input into parts within the limit."),
    "rate-limited": (429, "Wait a second, then try again."),
    "invalid-request": (422, "Correct the request and send it again."),
    "invalid-operation": (422, "Correct that operation and send the whole batch again."),
    "unreadable-file": (422, "Mend the file and upload it again."),
    "internal-error": (500, "Read the case to see its state, and tell the operator."),
    "unavailable": (503, "Try again shortly, with the same idempotency key."),
}


class Refusal(Exception):
    """A call that was turned down. `facts` are the extra members of its problem document."""

    def __init__(self, code: Code, detail: str, next_action: str = "", **facts: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status, usual_action = _CODES[code]
        self.next_action = next_action or usual_action
        self.facts = facts

    def __str__(self) -> str:
        return self.detail

    def problem(self) -> dict[str, Any]:
        """The RFC 9457 problem document."""
        return {
            "type": f"urn:casewright:problem:{self.code}",
            "title": self.code.replace("-", " ").capitalize(),
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            "next_action": self.next_action,
            **self.facts,
        }

    @classmethod
    def from_problem(cls, problem: dict[str, Any]) -> Self:
        return cls(**{k: v for k, v in problem.items() if k not in ("type", "title", "status")})


def explain(error: ValidationError) -> str:
    """Names each field at fault without echoing its value, which may be huge or secret."""
    faults = [
        ": ".join(filter(None, (".".join(map(str, fault["loc"]))[:80], fault["msg"][:400])))
        for fault in error.errors()[:5]
    ]
    return "; ".join(faults).encode(errors="backslashreplace").decode()
