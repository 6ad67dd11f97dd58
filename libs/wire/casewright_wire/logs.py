"""Logs as one JSON object a line on stderr, with no case text and no secrets."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from casewright_wire.settings import Settings

# Of the outside request that this work is for. Tasks inherit it, and the bus carries it.
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
# A line for each request, which is written only when the operator asks for that.
request_log = logging.getLogger("casewright.requests")

# The text of these comes from the system or names code. Any other may quote the data at fault.
_QUOTING_NOTHING = (OSError, ImportError, NameError, AttributeError, MemoryError, RecursionError)


class JsonLines(logging.Formatter):
    def __init__(self, service: str, *, exception_text: bool) -> None:
        super().__init__()
        self._service = service
        self._exception_text = exception_text

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": self._message(record),
        }
        if id := request_id.get():
            entry["request_id"] = id
        entry |= getattr(record, "fields", {})
        if record.exc_info and record.exc_info[1]:
            entry["exceptions"] = [self._describe(error) for error in _chain(record.exc_info[1])]
        return json.dumps(entry)

    def _message(self, record: logging.LogRecord) -> str:
        message = record.getMessage().strip()
        # Libraries put tracebacks and the repr of failed tasks on the lines that follow.
        return message if self._exception_text else message.partition("\n")[0]

    def _describe(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.walk_tb(error.__traceback__)
        described: dict[str, Any] = {"type": type(error).__qualname__}
        if self._exception_text or isinstance(error, _QUOTING_NOTHING):
            described["text"] = str(error)
        described["stack"] = [
            f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
            for frame, line in frames
        ]
        return described


def _chain(error: BaseException) -> list[BaseException]:
    chain = [error]
    for link in chain:
        members = link.exceptions if isinstance(link, BaseExceptionGroup) else ()
        causes = (*members, link.__cause__ or link.__context__)
        chain.extend(cause for cause in causes if cause is not None and cause not in chain)
    return chain


def configure(service: str, settings: "Settings") -> None:
    threshold = logging.getLevelNamesMapping()[settings.log_level.upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(service, exception_text=settings.log_exception_text))
    # Below a warning, libraries log URLs, queries and whole messages.
    handler.addFilter(
        lambda record: record.levelno >= logging.WARNING or record.name.startswith("casewright")
    )
    logging.basicConfig(level=threshold, handlers=[handler], force=True)
    request_log.setLevel(logging.INFO if settings.log_requests else logging.WARNING)
    logging.captureWarnings(True)
