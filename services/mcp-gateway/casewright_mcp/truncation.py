"""Keeps every result within the size that a model's context can spare, and says what is missing.

Each text and list of an oversize document is cut to the same allowance, the largest with which
the whole fits. Short values, such as revisions and ids, are never touched.
"""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import msgspec

from casewright_core.refusal import Refusal

JsonObject = dict[str, Any]

MAX_RESULT = 48_000
# What is left after the JSON-RPC envelope.
_ROOM = MAX_RESULT - 600
_ALLOWANCES = range(200, _ROOM, 100)
# Objects whose keys are data. Any other object is a record, and keeps every field.
_MAPS = ("created", "dependency_reasons")
# What the caller came for: these get more than the fields beside them.
_FAVOURED = {"/text": 16, "/created": 16}
_READ_ON = (
    "Cut to fit the size limit. Repeat this call, with the same arguments and a `part` listed "
    "in `truncated`, to read the rest of that value; check that working_revision is the same."
)
_PAGED = "This page was shortened to fit the size limit. Go on from next_cursor."


def as_text(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def encoded_size(value: Any) -> int:
    """Bytes on the wire: once as structure and once as text, with all but ASCII escaped."""
    text = as_text(value)
    # The two copies differ only in that the text is quoted, and its quotes and backslashes escaped.
    return 2 * len(json.dumps(text)) - 2 - text.count('"') - text.count("\\")


def truncate(document: JsonObject, rest: str = "", pages: str = "", offset: int = 0) -> JsonObject:
    """The document, cut if need be.

    `pages` names the list that `next_cursor` continues, which began at `offset`. `rest` says where
    to find whatever else is cut, for a call that cannot be repeated with a `part`.
    """
    if encoded_size(document) <= _ROOM:
        return document

    def within(allowance: int) -> JsonObject:
        cuts: list[JsonObject] = []
        shown: JsonObject = _cut(document, allowance, "", cuts)
        others = [cut for cut in cuts if cut["path"] != f"/{pages}"]
        if len(others) < len(cuts):
            shown |= {"next_cursor": str(offset + len(shown[pages])), "note": _PAGED}
        return _declare(shown, others, rest)

    return _largest(within)


def truncate_part(document: JsonObject, part: str) -> JsonObject:
    """One value of the document from some offset on, as a `truncated` entry named it."""
    path, _, start = part.rpartition("@")
    value, offset = _follow(document, path), int(start)
    read: JsonObject = {
        key: document[key] for key in ("view", "working_revision") if key in document
    }

    def within(allowance: int) -> JsonObject:
        cuts: list[JsonObject] = []
        shown = _cut(value, allowance, path, cuts, offset)
        where = {"path": path, "offset": offset, "total": len(value)}
        return _declare({**read, **where, "value": shown}, cuts)

    return _largest(within)


def _largest(within: Callable[[int], JsonObject]) -> JsonObject:
    too_large = bisect_left(
        _ALLOWANCES, True, key=lambda tried: encoded_size(within(tried)) > _ROOM
    )
    return within(_ALLOWANCES[max(too_large - 1, 0)])


def _declare(shown: JsonObject, cuts: list[JsonObject], rest: str = "") -> JsonObject:
    if not cuts:
        return shown
    if not rest:
        cuts = [cut | {"part": f"{cut['path']}@{cut['end']}"} for cut in cuts]
    note = f"Cut to fit the size limit. {rest}" if rest else _READ_ON
    return shown | {"truncated": cuts, "note": f"{shown.get('note', '')} {note}".strip()}


def _cut(value: Any, allowance: int, path: str, cuts: list[JsonObject], start: int = 0) -> Any:
    """Recurses over the nesting of an answer's shape, which no case can deepen."""
    allowance *= _FAVOURED.get(path, 1)
    shown: Any
    if isinstance(value, str):
        shown = _beginning(value[start : start + allowance // 2], allowance)
    elif isinstance(value, list):
        entries = _first(islice(enumerate(value), start, None), allowance, path, cuts)
        shown = list(entries.values())
    elif isinstance(value, dict) and path.endswith(_MAPS):
        shown = _first(islice(value.items(), start, None), allowance, path, cuts)
    elif isinstance(value, dict):
        return {key: _cut(field, allowance, _down(path, key), cuts) for key, field in value.items()}
    else:
        return value
    if start + len(shown) < len(value):
        cuts.append({"path": path, "end": start + len(shown), "total": len(value)})
    return shown


def _beginning(text: str, allowance: int) -> str:
    while (excess := encoded_size(text) / allowance) > 1:
        text = text[: int(len(text) / excess)]
    return text


def _first(
    entries: Iterable[tuple[Any, Any]], allowance: int, path: str, cuts: list[JsonObject]
) -> dict[Any, Any]:
    """As many entries as the allowance holds, and one at least, so that reading on advances."""
    shown: dict[Any, Any] = {}
    each = max(min(allowance, _ROOM) // 8, _ALLOWANCES[0])
    for key, entry in entries:
        inner: list[JsonObject] = []
        if (size := encoded_size(entry)) > each:
            entry = _cut(entry, each, _down(path, key), inner)
            size = encoded_size(entry)
        allowance -= size + (encoded_size(key) if isinstance(key, str) else 0)
        if allowance < 0 and shown:
            break
        shown[key] = entry
        cuts += inner
    return shown


def _down(path: str, key: str | int) -> str:
    """Paths are JSON pointers (RFC 6901)."""
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def _follow(document: JsonObject, path: str) -> str | list[Any] | JsonObject:
    value: Any = document
    try:
        for step in path.split("/")[1:]:
            key = step.replace("~1", "/").replace("~0", "~")
            value = value[int(key)] if isinstance(value, list) else value[key]
    except (LookupError, TypeError, ValueError):
        value = None
    if not isinstance(value, str | list | dict):
        raise Refusal(
            "not-found",
            f"This result has no text or list at {path!r}.",
            "Repeat the call without `part`, and take a `part` from its `truncated`.",
        )
    return value
