"""What one applied step writes in the ledger, and what its group depends on because of it."""

from collections.abc import Callable, Iterator
from typing import Any

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import mentions
from casewright_core.argument.records import (
    Element,
    Link,
    Module,
    Record,
    Row,
    TextField,
    register_id,
)
from casewright_core.argument.tables import Write, becomes
from casewright_core.digests import abridged
from casewright_core.drafts.attempt import Attempt
from casewright_core.drafts.journal import EVERYTHING, links_of
from casewright_core.drafts.ledger import Linking, Wording
from casewright_core.drafts.steps import Step

# Gives a value of the ledger before the step, by table and key.
Recall = Callable[[str, str], Any]

# The facts that are about a record's links and mentions, and not about the record itself.
_ABOUT_LINKS = ("parents", "children", "mentions", "removal", "descendants")
# What the earlier group did to the fact that a step read.
_EARLIER_VERBS = {
    "text": "reworded",
    "description": "reworded",
    "name": "renamed",
    "parents": "linked or unlinked",
    "children": "added to or took from",
    "mentions": "cited",
    "members": "emptied",
    "placement": "moved between modules, or relinked for that",
}


def reads_of(attempt: Attempt, delta: Delta) -> tuple[str, ...]:
    facts = (key.partition(" ") for key in attempt.relied_on())
    reads = list(delta.ids)
    for aspect, _, id in facts:
        reads.append(id)
        if aspect in _ABOUT_LINKS:
            reads.append(links_of(id))
        elif aspect == "members":
            reads.append(EVERYTHING)
    return tuple(dict.fromkeys(reads))


def ledger_writes(
    recall: Recall, group: str, step: Step, attempt: Attempt, delta: Delta
) -> Iterator[Write]:
    yield Write("lengths", group, _counted, 1)
    if needs := _dependencies(recall, group, step, attempt, delta):
        yield Write("dependencies", group, _with_new, needs)
    for key in attempt.overwritten:
        yield Write("writers", key, becomes, (group,))
    for id, with_digest in attempt.vouched.items():
        yield Write("vouched", id, _always, with_digest)
    for id in delta.ids:
        old, new = delta.before.record(id), delta.after.record(id)
        record = new or old
        if record is None:
            continue
        joined = [("touched", id), ("involved", id), ("writers", f"content {id}")]
        if old is None or new is None:
            yield Write("writers", f"existence {id}", becomes, (group,))
            if isinstance(record, Link):
                yield Write("linkings", id, becomes, step.linkings.get(id))
                joined += ("involved", record.parent), ("writers", f"children {record.parent}")
                joined += ("involved", record.child), ("writers", f"parents {record.child}")
        if (home := _home(old)) and home != _home(new):
            joined.append(("writers", f"members {home}"))
        for named in set(mentions(old) if old else ()) ^ set(mentions(new) if new else ()):
            joined.append(("writers", f"mentions {named}"))
        yield from (Write(table, key, _joined, group) for table, key in joined)
        if isinstance(new, Element):
            for wording in _wordings(
                group, step.author or group, old if isinstance(old, Element) else None, new
            ):
                yield Write("wordings", id, _continued, wording)


def _home(record: Record | None) -> str | None:
    if isinstance(record, Module):
        return record.parent
    if isinstance(record, Row):
        return register_id(record.register)
    return record.module if isinstance(record, Element) else None


def evidence_links(recall: Recall, group: str, delta: Delta) -> dict[str, Linking]:
    """The links from a goal to a solution that this step made."""
    found, after = {}, delta.after
    for id in delta.ids:
        link = after.links.get(id)
        if link is None or id in delta.before.links or link.kind != "supported_by":
            continue
        if link.parent in after.elements and after.elements[link.child].role == "solution":
            reworded = any(
                wording.rewrite and wording[1:3] == ("text", "") and wording.group != group
                for wording in recall("wordings", link.parent) or ()
            )
            found[id] = Linking(group, abridged(after.statement(link.parent)), reworded)
    return found


def _counted(count: int | None, more: int) -> int:
    return (count or 0) + more


def _with_new(known: dict[str, str] | None, needs: dict[str, str]) -> dict[str, str]:
    """Keeps the first reason for each."""
    return needs if known is None else {**known, **needs, **known}


def _always(so_far: bool | None, now: bool) -> bool:
    return now and so_far is not False


def _joined(groups: tuple[str, ...] | None, group: str) -> tuple[str, ...]:
    return groups if groups and group in groups else (*(groups or ()), group)


def _continued(earlier: tuple[Wording, ...] | None, wording: Wording) -> tuple[Wording, ...]:
    return earlier if earlier and earlier[-1] == wording else (*(earlier or ()), wording)


def _wordings(group: str, author: str, old: Element | None, new: Element) -> Iterator[Wording]:
    fields: tuple[TextField, ...] = ("name", "text", "description")
    translations = (*new.translations, *(old.translations if old else ()))
    places = [(field, "") for field in fields] + [(t.field, t.language) for t in translations]
    for field, language in dict.fromkeys(places):
        before = old.wording(field, language) if old else ""
        if before != new.wording(field, language):
            # An element that showed only its name is reworded by its first text.
            first_text = old is not None and (field, language) == ("text", "")
            yield Wording(group, field, language, bool(before) or first_text, author)


def _dependencies(
    recall: Recall, group: str, step: Step, attempt: Attempt, delta: Delta
) -> dict[str, str]:
    found: dict[str, str] = {}
    for key in attempt.relied_on():
        for writer in recall("writers", key) or ():
            if writer != group and writer not in found:
                found[writer] = _reason(step, key, writer, delta)
    return found


def _reason(step: Step, key: str, writer: str, delta: Delta) -> str:
    aspect, id = key.split(" ")
    target = getattr(step.operation, "element", None)
    does = step.operation.verb if id == target else "uses"
    if delta.before.record(id) and not delta.after.record(id):
        does = "removes"
    did = _EARLIER_VERBS.get(aspect.partition("@")[0], "changed")
    if aspect == "existence":
        did = "created" if delta.before.record(id) else "removed"
    label = (delta.before if delta.before.record(id) else delta.after).label(id)
    return f"{does} {label}, which group {writer} {did}"
