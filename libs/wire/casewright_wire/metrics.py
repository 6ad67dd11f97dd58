"""What is counted of each request. Every label is a name from the code, and none a caller's."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, start_http_server

from casewright_core.refusal import Refusal
from casewright_wire.logs import request_log

disable_created_metrics()  # type: ignore[no-untyped-call]

_NAMED = ("service", "transport", "request")
_ANSWERED = Counter("casewright_requests", "Requests answered.", (*_NAMED, "outcome"))
_SECONDS = Histogram(
    "casewright_request_seconds",
    "Time taken to answer a request.",
    _NAMED,
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 120),
)
_OPEN = Gauge("casewright_requests_open", "Requests being answered.", ("service", "transport"))
CACHE_ERRORS = Counter("casewright_cache_errors", "Commands that Redis refused or did not answer.")
UNANSWERED = Counter(
    "casewright_calls_unanswered", "Calls that another service did not answer.", ("callee",)
)
_SERVICES = ("materializer", "model-owner", "apply-gate", "ai-provider", "sccg-review")
for _callee in _SERVICES:
    UNANSWERED.labels(_callee)


def expect(service: str, transport: str, request: str, *outcomes: str) -> None:
    """Starts these counts at 0. Prometheus sees no rise in a count that it first meets at 1."""
    for outcome in ("internal-error", *outcomes):
        _ANSWERED.labels(service, transport, request, outcome)


class Measurement:
    """Times its block. Whatever the block does not name an outcome for has failed."""

    def __init__(self, service: str, transport: str, request: str, *, logged: bool = True) -> None:
        self._service, self._transport = service, transport
        self.request, self.logged = request, logged
        self.outcome = "internal-error"

    def __enter__(self) -> "Measurement":
        _OPEN.labels(self._service, self._transport).inc()
        self._began = time.perf_counter()
        return self

    def __exit__(self, *_: object) -> None:
        seconds = time.perf_counter() - self._began
        named = (self._service, self._transport, self.request)
        _OPEN.labels(self._service, self._transport).dec()
        _ANSWERED.labels(*named, self.outcome).inc()
        _SECONDS.labels(*named).observe(seconds)
        if self.logged:
            fields = dict(zip(_NAMED, named, strict=True))
            fields["outcome"] = self.outcome
            extra = {"fields": fields | {"seconds": round(seconds, 4)}}
            request_log.info("%s: %s", self.request, self.outcome, extra=extra)


@contextmanager
def exposed(host: str, port: int | None) -> Iterator[None]:
    """From a thread, so that it also answers while the event loop is busy."""
    if port is None:
        yield
        return
    try:
        server, _ = start_http_server(port, host)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        detail = f"Metrics cannot be served on {host}, port {port}: {cause}."
        action = "Choose a free port with CASEWRIGHT_METRICS_PORT."
        raise Refusal("unavailable", detail, action) from error
    with server:
        try:
            yield
        finally:
            server.shutdown()
