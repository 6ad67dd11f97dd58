"""Whether a revised file would undo versions that were accepted after it was exported.

A file does not say which version it comes from. But each version's changes are known, and so are
the file's, against the latest. Going back one version at a time, each changed field either moves
towards the file or away from it, so no earlier version has to be read.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from casewright_core.argument.records import link_id
from casewright_core.queries.views import Change, LinkView, OrderView
from casewright_core.refusal import Refusal

# A record's id and one of its fields.
_Place = tuple[str, str]
_NO_FIELDS = {"id", "groups", "change", "status", "parent", "child"}
_MOST_LISTED = 100


def require_current(
    changes: Sequence[Change], history: Mapping[int, Sequence[Change]], base: int | None
) -> list[str]:
    """`changes` are the file's. `history` has those of each version after the first.

    Returns a warning if the file could as well come from an earlier version as from the latest.
    """
    latest, former_ids = len(history) + 1, _former_ids(changes, history)
    in_file = {place: new for each in changes for place, _, new in _fields(each, former_ids)}
    in_latest = dict[_Place, Any]()
    # By version: how far the file is from it, and how many of its own values the file goes back to.
    distances, distance, regained = {latest: (0, 0)}, 0, 0
    for version in range(latest, base or 1, -1):
        for place, old, new in (field for each in history[version] for field in _fields(each)):
            filed = in_file.get(place, in_latest.setdefault(place, new))
            distance += (filed != old) - (filed != new)
            regained += filed == old != in_latest[place]
        distances[version - 1] = distance, -regained
    # Of versions that are equally close, one that the file shows a trace of, or else the latest.
    closest = base or min(distances, key=distances.__getitem__)

    def undone_since(version: int) -> list[dict[str, Any]]:
        later = [(n, each) for n in range(version + 1, latest + 1) for each in history[n]]
        in_base = dict[_Place, Any]()
        for _, change in later:
            for place, old, _ in _fields(change):
                in_base.setdefault(place, old)
        lost = {place for place in in_base.keys() & in_file if in_base[place] != in_latest[place]}
        return [
            {"version": number, "id": change.id, "summary": change.summary}
            for number, change in later
            if any(place in lost for place, _, _ in _fields(change))
        ]

    if undone := undone_since(closest):
        raise Refusal(
            "stale-file",
            f"The file {'comes from' if base else 'is closest to'} version {closest}, and the "
            f"latest is {latest}. Taking it would undo: {_listed(undone)}.",
            base_version=closest,
            accepted_version=latest,
            undoes=undone[:_MOST_LISTED],
            undoes_count=len(undone),
        )
    earliest = base or min(n for n in distances if distances[n] == distances[closest])
    if overwritten := undone_since(earliest):
        return [
            f"Nothing in the file shows that it was exported after version {earliest}. It "
            f"overwrites: {_listed(overwritten)}."
        ]
    return []


def _listed(changes: list[dict[str, Any]]) -> str:
    first = "; ".join(f"{each['summary']} (version {each['version']})" for each in changes[:5])
    return first + (f"; and {len(changes) - 5:,} more" if changes[5:] else "")


def _fields(
    change: Change, former_ids: Mapping[str, str] | None = None
) -> Iterator[tuple[_Place, Any, Any]]:
    """Each field that the change alters, with its old and new value. Empty counts as absent."""
    view, id = change.after or change.before, change.id
    if former_ids and isinstance(view, LinkView):
        id = link_id(view.kind, *(former_ids.get(end, end) for end in (view.parent, view.child)))
    elif isinstance(view, OrderView):
        id = f"order {view.kind} {id}"
    elif former_ids:
        id = former_ids.get(id, id)
    old, new = _values(change.before), _values(change.after)
    for field in old | new:
        if (values := (old.get(field) or None, new.get(field) or None))[0] != values[1]:
            yield (id, field), *values


def _values(view: BaseModel | None) -> dict[str, Any]:
    """Each part of an evidence record, and each translation, is a field of its own."""
    values = view.model_dump(exclude=_NO_FIELDS) if view else {}
    for each in values.pop("translations", ()):
        values[f"{each['field']}@{each['language']}"] = each["text"]
    evidence: dict[str, str] = values.pop("evidence", None) or {}
    return values | evidence


def _former_ids(
    changes: Sequence[Change], history: Mapping[int, Sequence[Change]]
) -> dict[str, str]:
    """What an old export brings back is given a new id, as no id is used twice."""
    removed = (each for version in history.values() for each in version if each.change == "removed")
    former = {mark: each.id for each in removed for mark in _marks(each)}
    added = (each for each in changes if each.change == "added")
    return {each.id: former[mark] for each in added for mark in _marks(each) if mark in former}


def _marks(change: Change) -> list[tuple[str, str, str]]:
    """What a record can be known by, the surest last."""
    view = change.after or change.before
    said = ((field, getattr(view, field, "")) for field in ("text", "name"))
    return [(change.kind, field, value) for field, value in said if value and change.kind != "link"]
