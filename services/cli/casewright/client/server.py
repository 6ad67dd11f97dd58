"""Calls to the REST API. Whatever goes wrong comes back as a Refusal."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar, get_args

import httpx2
from pydantic import BaseModel, ValidationError

from casewright.client.logins import Logins
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.paging import Page
from casewright_core.refusal import Code, Refusal
from casewright_wire.messages.cases import Case

M = TypeVar("M", bound=BaseModel)
P = TypeVar("P", bound=Page[Any])
# Longer than the server's own limit for its slowest call.
_TIMEOUT = httpx2.Timeout(330, connect=10)
_ATTEMPTS = 5
_LOG_IN = "Run `casewright login`, or set CASEWRIGHT_TOKEN to a personal or automation token."


class Server:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = url
        self.token = token
        headers = {b"Authorization": b"Bearer " + token.encode()} if token else {}
        self._http = httpx2.Client(base_url=f"{url}/api/v1", headers=headers, timeout=_TIMEOUT)

    @classmethod
    def logged_in(cls) -> Self:
        logins = Logins.load()
        url = logins.address()
        stored = logins.servers.get(url)
        token = os.environ.get("CASEWRIGHT_TOKEN", "").strip() or (stored and stored.token)
        if not token:
            raise Refusal("unauthenticated", f"You are not logged in to {url}.", _LOG_IN)
        if not token.isprintable():
            raise Refusal("unauthenticated", "CASEWRIGHT_TOKEN holds more than a token.", _LOG_IN)
        return cls(url, token)

    @classmethod
    @contextmanager
    def session(cls, url: str, username: str, password: str, token: str | None) -> Iterator[Self]:
        """Signed in as a person, for the length of the block. The cookie stays in memory."""
        server = cls(url)
        # With the user's token beside it, strangers' wrong passwords do not hold this one up.
        known = {"Authorization": f"Bearer {token}"} if token else {}
        account = {"username": username, "password": password}
        server.send("POST", "/login", json=account, headers=known)
        try:
            yield server
        finally:
            # What the block did or raised matters more, and the session lapses by itself.
            with suppress(Refusal):
                server.send("POST", "/logout")

    def send(
        self, method: str, path: str, *, stream: bool = False, **options: Any
    ) -> httpx2.Response:
        """The response, when it is a success or the gate's reasoned no.

        With `stream`, the body of a success is left for `pieces`.
        """
        if "params" in options:
            options["params"] = {k: v for k, v in options["params"].items() if v is not None}
        for remaining in reversed(range(_ATTEMPTS)):
            response = self._exchange(method, path, stream, options)
            brief = response.status_code == 429 and response.headers.get("retry-after") == "1"
            if not (brief and remaining):
                break
            time.sleep(1)
        if response.is_success:
            return response
        problem = _problem_in(response)
        if "diagnostics" in problem:
            return response
        if problem.get("code") not in get_args(Code):
            raise self._stranger(response)
        if response.status_code == 401 and self.token:
            problem["next_action"] = _LOG_IN
        raise Refusal.from_problem(problem)

    def pieces(self, response: httpx2.Response) -> Iterator[bytes]:
        try:
            yield from response.iter_bytes()
        except httpx2.RequestError as error:
            detail = f"{self.url} broke off in the middle of the download: {error}"
            raise Refusal("unavailable", detail, "Try again.") from error

    def call(self, reply: type[M], method: str, path: str, **options: Any) -> M:
        response = self.send(method, path, **options)
        try:
            return reply.model_validate_json(response.content)
        except ValidationError as error:
            raise self._stranger(response) from error

    def get(self, reply: type[M], path: str, **params: Any) -> M:
        return self.call(reply, "GET", path, params=params)

    def whole(self, reply: type[P], path: str, **params: Any) -> P:
        """Every page of a list as one, and all of one revision."""
        for _ in range(_ATTEMPTS):
            first = page = self.get(reply, path, limit=MAX_PAGE, **params)
            while page.next_cursor:
                page = self.get(reply, path, limit=MAX_PAGE, cursor=page.next_cursor, **params)
                first.items += page.items
            if getattr(first, "working_revision", 0) == getattr(page, "working_revision", 0):
                return first
        raise Refusal("stale-revision", "The draft kept changing while it was read.", "Try again.")

    def case(self, wanted: str) -> Case:
        try:
            return choose_case(self.whole(Page[Case], "/cases").items, wanted)
        except Refusal as refusal:
            if refusal.code != "not-found":
                raise
        return choose_case(self.whole(Page[Case], "/cases", archived=True).items, wanted)

    def _exchange(
        self, method: str, path: str, stream: bool, options: dict[str, Any]
    ) -> httpx2.Response:
        try:
            request = self._http.build_request(method, path, **options)
            response = self._http.send(request, stream=stream)
            if not response.is_success:
                response.read()
            return response
        except UnicodeEncodeError as error:
            detail = "An argument or answer is not valid text in this terminal's encoding."
            raise Refusal("invalid-request", detail, "Type it again.") from error
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise Refusal(
                "unavailable",
                f"Cannot reach {self.url}: {error}.",
                "Start the server, or name another with `casewright login --url`.",
            ) from error
        except httpx2.RequestError as error:
            raise Refusal(
                "unavailable",
                f"{self.url} broke off before answering: {error}",
                "The call may have been carried out: look with `casewright status` first.",
            ) from error

    def _stranger(self, response: httpx2.Response) -> Refusal:
        moved = (
            f" It points to {response.headers['location']}."
            if response.has_redirect_location
            else ""
        )
        return Refusal(
            "unavailable",
            f"{self.url} answered {response.status_code}, but not as Casewright does.{moved}",
            "Check that this is the address a browser opens, and that the versions match.",
        )


def choose_case(cases: Sequence[Case], wanted: str) -> Case:
    """By id, then by name, then by name in any case. Never by a part of one: it may be promoted."""
    matches = (
        [case for case in cases if case.id == wanted]
        or [case for case in cases if case.name == wanted]
        or [case for case in cases if case.name.casefold() == wanted.casefold()]
    )
    if len(matches) > 1:
        ids = ", ".join(case.id for case in matches)
        detail = f"{len(matches)} cases are named {wanted!r}: {ids}."
        raise Refusal("invalid-request", detail, "Name the one you mean by its id.")
    if not matches:
        detail = f"None of your cases has the id or name {wanted!r}."
        raise Refusal("not-found", detail, "`casewright cases` lists them.")
    return matches[0]


def _problem_in(response: httpx2.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(problem := response.json(), dict):
            return problem
    return {}
