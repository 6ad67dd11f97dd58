"""From whatever a provider did to an answer, or a failure that a person can act on.

Everything that a provider said passes through here, and leaves without the key.
"""

import json
import re
from contextlib import suppress
from email.utils import parsedate_to_datetime

from pydantic_core import from_json

from casewright_ai.protocol import Rejection, Reply
from casewright_core.review.records import Failure, FailureKind
from casewright_core.review.validation import invalid_answer
from casewright_wire.clock import now
from casewright_wire.messages.provider import Completion

_QUOTED = 300
_LONGEST_ANSWER = 1_000_000
# A shorter key is a placeholder for a local server, and may be an ordinary word of an answer.
_SHORTEST_SECRET = 8
# Anthropic says so with 400, and OpenAI with 400 or 429. No later request would fare better.
_UNPAID = re.compile("credit balance|billing_|insufficient_quota|usage limits", re.IGNORECASE)
_OPERATOR = "Ask the operator to"
_ACTIONS: dict[FailureKind, str] = {
    "timeout": f"Review again. {_OPERATOR} raise CASEWRIGHT_AI_TIMEOUT_SECONDS if it recurs.",
    "rate-limited": f"Review again later. {_OPERATOR} check the provider's quota, or lower "
    "CASEWRIGHT_REVIEW_CONCURRENCY, if it recurs.",
    "refused": "Review that element yourself.",
    "truncated": f"{_OPERATOR} raise CASEWRIGHT_AI_MAX_TOKENS, or the model's context size.",
    "bad-request": f"{_OPERATOR} check that the model takes JSON schemas, requests of this size "
    "and CASEWRIGHT_AI_MAX_TOKENS.",
    "misconfigured": f"{_OPERATOR} check CASEWRIGHT_AI_API_KEY, CASEWRIGHT_AI_MODEL and "
    "CASEWRIGHT_AI_BASE_URL.",
    "unreachable": f"{_OPERATOR} check that the server at CASEWRIGHT_AI_BASE_URL is running.",
    "provider-error": "Review again later.",
}


def failure(kind: FailureKind, detail: str, said: str = "", key: str = "") -> Completion:
    # Cut only afterwards, or half of a key would get through.
    said = " ".join((said.replace(key, "[key]") if key else said).split())[:_QUOTED]
    said = said.encode(errors="replace").decode()
    detail = f"{detail}: “{said}”" if said else f"{detail}."
    return Completion(failure=Failure(kind=kind, detail=detail, next_action=_ACTIONS[kind]))


def of_reply(reply: Reply, key: str) -> Completion:
    if reply.ending == "refused":
        return failure("refused", "The model declined to answer", reply.text, key)
    if reply.ending == "truncated":
        return failure("truncated", "The answer was cut off at the token limit")
    if reply.ending == "abandoned":
        return Completion(failure=invalid_answer("was given up by the provider before its end"))
    if len(reply.text) > _LONGEST_ANSWER:
        return Completion(failure=invalid_answer(f"is over {_LONGEST_ANSWER:,} characters"))
    try:
        # Written anew, so that no escape hides the key.
        answer = json.dumps(from_json(reply.text.encode()), ensure_ascii=False)
    except ValueError:
        return Completion(failure=invalid_answer("is not JSON"))
    if len(key) >= _SHORTEST_SECRET:
        answer = answer.replace(json.dumps(key)[1:-1], "[key]")
    return Completion(answer=answer)


def of_rejection(rejection: Rejection, key: str) -> Completion:
    status, said = rejection.status, _message(rejection.body)
    detail = f"The provider answered {status}"
    if status in (401, 403):
        # Providers quote parts of the key here, which no search for the whole would find.
        return failure("misconfigured", f"{detail}: it does not accept the key for this")
    if status < 500 and _UNPAID.search(str(rejection.body)):
        completion = failure("misconfigured", f"{detail}: the account is out of credit", said, key)
        assert completion.failure
        completion.failure.next_action = f"{_OPERATOR} check the provider's billing."
        return completion
    wait = _seconds(rejection.headers.get("retry-after", ""))
    if status == 429:
        asked = f" and asked for a wait of {wait:,.0f} s" if wait else ""
        completion = failure("rate-limited", detail + asked, said, key)
        completion.retry_after = wait
        return completion
    if status < 400 or status in (402, 404, 405):
        return failure("misconfigured", detail, said, key)
    completion = failure("bad-request" if status < 500 else "provider-error", detail, said, key)
    completion.retry_after = wait
    return completion


def _message(body: object) -> str:
    for member in ("error", "message"):
        if isinstance(body, dict):
            body = body.get(member, body)
    return body if isinstance(body, str) else ""


def _seconds(retry_after: str) -> float | None:
    with suppress(ValueError):
        return min(max(0, float(retry_after)), 1e9)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(retry_after) - now()).total_seconds())
    return None
