"""Which records of a revised file are records of the accepted case."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Module, Term

Named = Element | Module | Term


def records_of(argument: Argument) -> list[Named]:
    """Modules, elements and terms, in the order of the file."""
    records: dict[str, Named] = {**argument.modules, **argument.elements, **argument.terms}
    return [
        records[id] for id in dict.fromkeys((*argument.filed, *sorted(records))) if id in records
    ]


def match(accepted: Argument, revised: Argument, by_id: Mapping[str, str]) -> dict[str, str]:
    """Accepted ids by revised id. `by_id` holds the pairs that the files' own ids suggest."""
    old, new = records_of(accepted), records_of(revised)
    matched = {
        id: other
        for id, other in by_id.items()
        if type(accepted.record(other)) is type(revised.record(id))
    }
    _match_unique(old, new, matched, lambda record: record.name)
    taken = set(matched.values())
    alike: defaultdict[Hashable, deque[str]] = defaultdict(deque)
    for record in old:
        if record.id not in taken:
            alike[_likeness(record)].append(record.id)
    for record in new:
        if record.id not in matched and (twins := alike.get(_likeness(record))):
            matched[record.id] = twins.popleft()
    # Renumbering makes no new claim, and so does not shed what is known about the old one.
    _match_unique(old, new, matched, _wording)
    return matched


def _match_unique(
    old: list[Named], new: list[Named], matched: dict[str, str], key: Callable[[Named], Hashable]
) -> None:
    """Adds the records that are alone with their key in each of the two."""
    taken, old_ids = set(matched.values()), _by_unique_key(old, key)
    for known_by, id in _by_unique_key(new, key).items():
        if id not in matched and known_by in old_ids and old_ids[known_by] not in taken:
            matched[id] = old_ids[known_by]


def _by_unique_key(records: list[Named], key: Callable[[Named], Hashable]) -> dict[Hashable, str]:
    keyed = [((type(record), value), record.id) for record in records if (value := key(record))]
    uses = Counter(known_by for known_by, _ in keyed)
    return {known_by: id for known_by, id in keyed if uses[known_by] == 1}


def _wording(record: Named) -> Hashable:
    return (record.role, record.text) if isinstance(record, Element) and record.text else None


def _likeness(record: Named) -> Hashable:
    role = record.role if isinstance(record, Element) else None
    return type(record), role, record.name, "" if isinstance(record, Module) else record.text
