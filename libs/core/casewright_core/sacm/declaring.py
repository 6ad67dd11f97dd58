"""Writes flags, declarations and outcomes over however the file spelled them."""

from collections.abc import Iterable, Mapping

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Link
from casewright_core.sacm.doubts import UNKNOWN_TAG, Doubts
from casewright_core.sacm.editable_file import EditableFile
from casewright_core.sacm.extras import LINK_FLAGS, NOTATION_TAG, notation_of, written
from casewright_core.sacm.marks import (
    DECLARATION,
    DEFEATED_TAG,
    STATE_TAG,
    TEA_STATUS_TAG,
    Marks,
    marks_of,
    spellings,
    word_for,
)
from casewright_core.sacm.outcomes import OUTCOME_FIELDS, DefeatSpelling
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import RELATIONSHIPS


def marks_on(file: EditableFile, node: Node) -> Marks:
    return marks_of(node, file.rewording.tags(node) if len(node) else {})


def set_mark(file: EditableFile, node: Node, name: str, value: str | None) -> None:
    """Makes a flag or declaration say this. None unsays it, but leaves what is not understood."""
    wanted = word_for(name, value or "")
    found = [(word_for(name, said), place) for each, said, place in spellings(node) if each == name]
    if value and found and all(word == wanted for word, _ in found):
        return
    for word, place in found:
        if (value and place != name) or (word and not value):
            _remove(file, node, place)
    if value:
        file.source.set(node, name, value)


def set_flag(file: EditableFile, node: Node, name: str, is_true: bool) -> None:
    set_mark(file, node, name, "true" if is_true else None)


def set_tags(file: EditableFile, node: Node, values: Mapping[str, str | None]) -> None:
    """As `set_mark`, for the tags that stand in for marks."""
    if len(node) or any(values.values()):
        marks = marks_on(file, node)
        changes = {key: value for key, value in values.items() if value or not marks.doubts(key)}
        file.rewording.tag(node, changes)


def erase(file: EditableFile, node: Node, name: str) -> None:
    """Removes every spelling of a mark, understood or not."""
    for each, _, place in list(spellings(node)):
        if each == name:
            _remove(file, node, place)


def _remove(file: EditableFile, node: Node, place: str | Node) -> None:
    if isinstance(place, str):
        file.source.set(node, place, None)
    else:
        file.source.remove(place)


def disputes(argument: Argument, ids: Iterable[str]) -> list[str]:
    """These records, and all that challenges tie to them. They are written together."""

    def tied(id: str) -> list[str]:
        found = [link.id for link in argument.links_below(id, "challenged_by")]
        link = argument.links.get(id)
        return [*found, link.parent] if link and link.kind == "challenged_by" else found

    return reach((id for id in ids if id in argument.elements or id in argument.links), tied)


def declare_link(file: EditableFile, node: Node, link: Link, spelling: DefeatSpelling) -> None:
    marks = marks_on(file, node)
    if link.kind == "challenged_by":
        if link.state == "open" and marks.state != "upheld" and marks.doubts(*OUTCOME_FIELDS):
            # The unknown value keeps it open, and is not ours to remove.
            return
        for doubt in marks.unknown:
            if doubt.field in OUTCOME_FIELDS:
                _withdraw(file, node, doubt.field)
        if RELATIONSHIPS.get(file.style.class_of(node), ("",))[0] != "challenged_by":
            set_flag(file, node, "isCounter", True)
    if spelling.is_declared:
        set_mark(file, node, DECLARATION, "defeated")
    elif "defeated" in marks.words:
        set_mark(file, node, DECLARATION, None)
        set_flag(file, node, "defeated", False)
    tags = {STATE_TAG: spelling.state, DEFEATED_TAG: "true" if spelling.is_tagged else None}
    set_tags(file, node, tags)


def notate(file: EditableFile, node: Node, link: Link) -> None:
    wanted = link.notation
    if link.kind == "challenged_by" or wanted == notation_of(
        marks_on(file, node), file.rewording.tags(node)
    ):
        return
    is_gsn = file.style.class_of(node) in ("SupportedBy", "InContextOf")
    for field, flag in LINK_FLAGS.items():
        set_flag(file, node, flag, is_gsn and getattr(wanted, field, False))
    is_tagged = wanted and (wanted.by or not is_gsn)
    file.rewording.tag(node, {NOTATION_TAG: written(wanted) if is_tagged else None})


def withdraw_answered(file: EditableFile, delta: Delta) -> None:
    """Removes each unknown value that the change replaces with a definite one."""
    parsed = file.parsed
    for id, doubts in parsed.doubts.items():
        old, new = delta.before.record(id), delta.after.record(id)
        for doubt in doubts if new else ():
            if doubt.is_answered(old, new):
                for node in parsed.marked_nodes(id):
                    _withdraw(file, node, doubt.field)
                    file.rewording.tag(node, {UNKNOWN_TAG + doubt.field: None})


def _withdraw(file: EditableFile, node: Node, field: str) -> None:
    if not marks_on(file, node).doubts(field):
        return
    if field == "isCounter":
        # It was read as a challenge, and has been answered as one.
        set_flag(file, node, field, True)
    elif field.startswith("casewright.") or field == TEA_STATUS_TAG:
        file.rewording.tag(node, {field: None})
    else:
        erase(file, node, field)


def tag_doubts(file: EditableFile, doubts: Doubts) -> None:
    parsed = file.parsed
    strategies = {r.node: r.strategy for r in parsed.relationships if r.strategy and r.parents}
    for id, found in doubts.items():
        node, link = parsed.nodes[id], parsed.argument.links.get(id)
        if link and strategies.get(node) == link.parent:
            # The inference's tags are those of the link above the strategy, not of those below.
            node = parsed.nodes[link.parent]
        file.rewording.tag(node, {UNKNOWN_TAG + field: value for field, value in found})
