"""A file that was edited elsewhere, read as the next version of its case."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from casewright_core import sacm
from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import PREFIXES, Counters, count_labels, highest_of, issue
from casewright_core.argument.records import Direction, Element, Module
from casewright_core.conversion.foreign import naming_formats
from casewright_core.conversion.matching import Named, match, records_of
from casewright_core.conversion.opening import OpenedCase
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.recognition import outline_of
from casewright_core.conversion.rendering import render
from casewright_core.conversion.uploads import Files, naming
from casewright_core.sacm.reader import ParsedFile

Stored = tuple[bytes, sacm.IdMap]


def open_revised(
    files: Files,
    accepted: Argument,
    counters: Counters,
    stored: Stored | None = None,
    direction: Direction | None = None,
) -> OpenedCase:
    """What matches `accepted` keeps its id. The rest gets ids that the case has never used.

    `stored` is what `accepted` was read from. Without it, its ids are taken to be its file's.
    """
    floor = count_labels((record.id for record in records_of(accepted)), counters)
    with naming_formats(files):
        outline, (file, content) = outline_of(files, direction), files[0]
        with naming(file):
            if outline is None:
                reading = _pinned(content, accepted, floor, stored)
            else:
                content, reading = _converted(outline, accepted, floor)
    reading = replace(reading, counters=highest_of(floor, reading.counters))
    warnings = (*(outline.notes.lines() if outline else ()), *reading.warnings)
    if (dialect := reading.argument.dialect) != accepted.dialect:
        warnings += (
            f"This file is in the dialect {dialect} and the accepted one in {accepted.dialect}. It "
            "replaces that file whole: whatever else that holds, such as artifacts, scripts and "
            "other models, goes too, and shows in the diff alone.",
        )
    name = reading.argument.name or accepted.name
    return OpenedCase(content, reading, warnings, outline is not None, name)


def _pinned(
    content: bytes, accepted: Argument, floor: Counters, stored: Stored | None
) -> sacm.Reading:
    """The file stays as it is, so the ids go in its map from position to id."""
    parsed = ParsedFile(content, {}, {}, is_upload=True)
    own = set(parsed.argument.filed) - set(parsed.id_map.values())
    words = [*parsed.in_use.ids, *parsed.in_use.gids]
    by_id = {id: id for id in own}
    # An export in another dialect carries the case's ids; one in its own, the stored file's.
    if stored and stored[1] and parsed.dialect.name == accepted.dialect:
        before = _by_file_id(ParsedFile(*stored, {}))
        by_id = {id: before[word] for word, id in _by_file_id(parsed).items() if word in before}
    ids = _settle(accepted, parsed.argument, by_id, own, floor, words)
    position = parsed.addresses.path
    pins = {
        position(parsed.nodes[id]): new for id, new in ids.items() if new != id or id not in own
    }
    return sacm.read(content, pins, floor)


def _by_file_id(parsed: ParsedFile) -> dict[str, str]:
    """Records by what the file calls them, whether or not that could serve as their id."""
    nodes = {id: parsed.nodes[id] for id in parsed.argument.filed}
    words = {id: parsed.addresses.id_of(node) or node.get("gid") for id, node in nodes.items()}
    uses = Counter(words.values())
    return {word: id for id, word in words.items() if word and uses[word] == 1}


def _converted(outline: Outline, accepted: Argument, floor: Counters) -> tuple[bytes, sacm.Reading]:
    """The ids go in the file itself, so that its export can be revised in turn."""
    outline.name = outline.name or accepted.name
    first = outline.issue_ids()
    own = {id: id for id in outline.own_ids()}
    ids = _settle(accepted, outline.argument(first), own, own, floor, ())
    return render(outline, {handle: ids[id] for handle, id in first.items()})


def _settle(
    accepted: Argument,
    revised: Argument,
    by_id: Mapping[str, str],
    own: Collection[str],
    floor: Counters,
    words: Iterable[str],
) -> dict[str, str]:
    """The lasting id of each record. `words` are the other ids that the file uses."""
    ids = match(accepted, revised, by_id)
    records = records_of(revised)
    spoken_for = {*words, *own}
    used = count_labels([*spoken_for, *(record.name for record in records)], floor)
    for record in records:
        if record.id in ids:
            continue
        if record.id in own and not accepted.record(record.id) and not _is_spent(record.id, floor):
            ids[record.id] = record.id
        elif _is_fresh_label(record, floor) and record.name not in spoken_for:
            ids[record.id] = record.name
            spoken_for.add(record.name)
        else:
            ids[record.id] = issue(used, _prefix(record))
    return ids


def _is_spent(id: str, floor: Mapping[str, int]) -> bool:
    """Whether the case may have issued it, to something since removed or still in the draft."""
    return any(number <= floor.get(prefix, -1) for prefix, number in count_labels([id]).items())


def _is_fresh_label(record: Named, floor: Mapping[str, int]) -> bool:
    return _prefix(record) in count_labels([record.name]) and not _is_spent(record.name, floor)


def _prefix(record: Named) -> str:
    if isinstance(record, Element):
        return PREFIXES[record.role]
    return PREFIXES["module" if isinstance(record, Module) else "term"]
