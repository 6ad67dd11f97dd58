"""Enters one applied step in the ledger, and infers what its group now depends on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from rpds import HashTrieMap

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import mentions
from casewright_core.argument.records import Element, Link, TextField
from casewright_core.digests import abridged
from casewright_core.drafts.attempt import Attempt
from casewright_core.drafts.ledger import Ledger, Linking, Wording
from casewright_core.drafts.steps import Step

Groups: TypeAlias = "HashTrieMap[str, tuple[str, ...]]"

# What the earlier group did to the fact that a step read.
_EARLIER_VERBS = {
    "text": "reworded",
    "description": "reworded",
    "name": "renamed",
    "parents": "linked or unlinked",
    "children": "added to or took from",
    "mentions": "cited",
}


def enter_step(ledger: Ledger, group: str, step: Step, attempt: Attempt, delta: Delta) -> Ledger:
    touched, involved, writers = ledger.touched, ledger.involved, ledger.writers
    wordings, made = ledger.wordings, ledger.linkings
    for key in attempt.overwritten:
        writers = writers.insert(key, (group,))
    for id in delta.ids:
        old, new = delta.before.record(id), delta.after.record(id)
        record = new or old
        if record is None:
            continue
        touched, involved = _enter(touched, id, group), _enter(involved, id, group)
        writers = _enter(writers, f"content {id}", group)
        if old is None or new is None:
            writers = writers.insert(f"existence {id}", (group,))
            made = made.insert(id, step.linkings[id]) if id in step.linkings else made.discard(id)
            if isinstance(record, Link):
                involved = _enter(_enter(involved, record.parent, group), record.child, group)
                writers = _enter(writers, f"children {record.parent}", group)
                writers = _enter(writers, f"parents {record.child}", group)
        for named in set(mentions(old) if old else ()) ^ set(mentions(new) if new else ()):
            writers = _enter(writers, f"mentions {named}", group)
        if isinstance(new, Element):
            for wording in _wordings(group, old if isinstance(old, Element) else None, new):
                if (earlier := wordings.get(id, ()))[-1:] != (wording,):
                    wordings = wordings.insert(id, (*earlier, wording))
    dependencies = ledger.dependencies
    if found := _new_dependencies(ledger, group, step, attempt, delta):
        dependencies = dependencies.insert(group, dependencies.get(group, {}) | found)
    vouched = ledger.vouched
    for id, with_digest in attempt.vouched.items():
        vouched = vouched.insert(id, with_digest and vouched.get(id, True))
    return Ledger(touched, involved, wordings, made, vouched, writers, dependencies)


def evidence_links(ledger: Ledger, group: str, delta: Delta) -> dict[str, Linking]:
    """The links from a goal to a solution that this step made."""
    found, after = {}, delta.after
    for id in delta.ids:
        link = after.links.get(id)
        if link is None or id in delta.before.links or link.kind != "supported_by":
            continue
        if link.parent in after.elements and after.elements[link.child].role == "solution":
            reworded = any(
                wording.rewrite and wording[1:3] == ("text", "") and wording.group != group
                for wording in ledger.wordings.get(link.parent, ())
            )
            found[id] = Linking(group, abridged(after.statement(link.parent)), reworded)
    return found


def _enter(groups: Groups, key: str, group: str) -> Groups:
    known = groups.get(key, ())
    return groups if group in known else groups.insert(key, (*known, group))


def _wordings(group: str, old: Element | None, new: Element) -> Iterator[Wording]:
    fields: tuple[TextField, ...] = ("name", "text", "description")
    translations = (*new.translations, *(old.translations if old else ()))
    places = [(field, "") for field in fields] + [(t.field, t.language) for t in translations]
    for field, language in dict.fromkeys(places):
        before = old.wording(field, language) if old else ""
        if before != new.wording(field, language):
            # An element that showed only its name is reworded by its first text.
            first_text = old is not None and (field, language) == ("text", "")
            yield Wording(group, field, language, rewrite=bool(before) or first_text)


def _new_dependencies(
    ledger: Ledger, group: str, step: Step, attempt: Attempt, delta: Delta
) -> dict[str, str]:
    known, found = ledger.dependencies.get(group, {}), {}
    for key in (*attempt.facts, *attempt.context, *attempt.consulted):
        for writer in ledger.writers.get(key, ()):
            if writer != group and writer not in known and writer not in found:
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
