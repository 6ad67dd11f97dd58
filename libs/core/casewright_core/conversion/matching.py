"""Which records of a revised file are records of the accepted case."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping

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
    taken = set(matched.values())
    old_labels = _by_unique_label(old)
    for label, id in _by_unique_label(new).items():
        if id not in matched and label in old_labels and old_labels[label] not in taken:
            matched[id] = old_labels[label]
    taken.update(matched.values())
    alike: defaultdict[Hashable, deque[str]] = defaultdict(deque)
    for record in old:
        if record.id not in taken:
            alike[_likeness(record)].append(record.id)
    for record in new:
        if record.id not in matched and (twins := alike.get(_likeness(record))):
            matched[record.id] = twins.popleft()
    return matched


def _by_unique_label(records: list[Named]) -> dict[tuple[type, str], str]:
    uses = Counter((type(record), record.name) for record in records)
    return {(type(r), r.name): r.id for r in records if r.name and uses[type(r), r.name] == 1}


def _likeness(record: Named) -> Hashable:
    role = record.role if isinstance(record, Element) else None
    return type(record), role, record.name, "" if isinstance(record, Module) else record.text
