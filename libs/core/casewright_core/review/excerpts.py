"""The part of the working argument that the review of one element shows."""

from typing import Any

import msgspec
from msgspec.structs import asdict
from pydantic import BaseModel

from casewright_core.anchor import Anchor
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Link, Role
from casewright_core.guidelines import CATALOGUE
from casewright_core.queries.details import terms_in
from casewright_core.queries.lens import Lens
from casewright_core.refusal import Refusal
from casewright_core.review.records import MAX_REVIEWED, Scope, check_size
from casewright_core.snapshot import Snapshot

_REVIEWABLE = {role for guideline in CATALOGUE.values() for role in guideline.roles}
_MOST_OF_A_KIND = 25
_MOST_ANCESTORS = 1_000


class Excerpt(BaseModel):
    element: str
    role: Role
    # As the model is given it.
    material: dict[str, Any]
    shown: list[str]
    # The digest of its anchor. That leaves out the findings, which a change elsewhere can alter.
    fingerprint: str
    # The active groups whose work is in it.
    groups: list[str]


def excerpts_in(snapshot: Snapshot, scope: Scope) -> list[Excerpt]:
    excerpts, size = list[Excerpt](), 0
    for id in _in_scope(snapshot, scope):
        excerpts.append(_excerpt(snapshot, id))
        size += len(msgspec.json.encode(excerpts[-1].material))
        check_size(size)
    return excerpts


def _in_scope(snapshot: Snapshot, scope: Scope) -> list[str]:
    argument, lens = snapshot.argument, Lens(snapshot, "working", None)
    named = scope.elements or ([] if scope.subtree is None else [scope.subtree])
    for id in named:
        if id not in argument.elements:
            raise Refusal("not-found", f"The working draft has no element {id[:80]!r}.")
        if scope.elements and (role := argument.elements[id].role) not in _REVIEWABLE:
            raise Refusal("invalid-request", f"No guideline applies to {id}, whose role is {role}.")
    if scope.changed:
        named = lens.in_order(id for id in snapshot.ledger.involved if id in argument.elements)
    elif scope.subtree:
        named = reach(named, lambda id: (link.child for link in argument.links_below(id)))
    chosen = [id for id in dict.fromkeys(named) if argument.elements[id].role in _REVIEWABLE]
    if not chosen:
        raise Refusal("invalid-request", "That holds nothing to review.", "Name some elements.")
    if len(chosen) > MAX_REVIEWED:
        detail = f"That is {len(chosen):,} elements; one review takes at most {MAX_REVIEWED}."
        raise Refusal("too-large", detail, "Review one branch at a time.")
    return chosen


def _excerpt(snapshot: Snapshot, id: str) -> Excerpt:
    argument, lens = snapshot.argument, Lens(snapshot, "working", None)
    left_out = ["The rest of the case, translations, and the evidence items themselves."]

    def first(what: str, items: list[Any]) -> list[Any]:
        if len(items) > _MOST_OF_A_KIND:
            left_out.append(f"All but the first {_MOST_OF_A_KIND} of: {what}.")
        return items[:_MOST_OF_A_KIND]

    path = _path_up(argument, id)
    if len(path) == _MOST_ANCESTORS:
        left_out.append(f"Context inherited from beyond the nearest {_MOST_ANCESTORS} ancestors.")
    material: dict[str, Any] = {"element": _box(argument, id)}
    shown, links = [id], list[Link]()
    for heading, around in _around(argument, id, path).items():
        for link in first(heading, around):
            other = link.parent if heading == "parents" else link.child
            material.setdefault(heading, []).append(_box(argument, other) | _arrow(link))
            shown.append(other)
            links.append(link)
    shown = list(dict.fromkeys(shown))
    terms = first("terms", terms_in(lens, argument.statement(id)))
    if terms:
        material["terms"] = {argument.terms[t].name: argument.terms[t].text for t in terms}
    fingerprint = Anchor.to([material, left_out]).digest

    found = snapshot.checked.findings(snapshot.accepted.checked, element=id)
    findings = first("mechanical_findings", found[: _MOST_OF_A_KIND + 1])
    material["mechanical_findings"] = [f"{f.guideline or f.check}: {f.message}" for f in findings]
    material["left_out"] = left_out

    links += path if "inherited_context" in material else []
    sources = [*argument.with_cited(shown), *terms]
    touched = (snapshot.ledger.touched.get(s, ()) for s in (*sources, *(k.id for k in links)))
    groups = (snapshot.ledger.involved.get(id, ()), *touched, *(f.groups for f in findings))
    return Excerpt(
        element=id,
        role=argument.elements[id].role,
        material=material,
        shown=shown,
        fingerprint=fingerprint,
        groups=list(dict.fromkeys(group for each in groups for group in each)),
    )


def _path_up(argument: Argument, id: str) -> list[Link]:
    """The links by which context is inherited: one to each ancestor, nearest first."""
    path, seen, ids = list[Link](), {id}, [id]
    for child in ids:
        for link in argument.links_above(child):
            if link.kind != "challenged_by" and link.parent not in seen:
                seen.add(link.parent)
                ids.append(link.parent)
                path.append(link)
                if len(path) == _MOST_ANCESTORS:
                    return path
    return path


def _around(argument: Argument, id: str, path: list[Link]) -> dict[str, list[Link]]:
    def role(link: Link) -> Role:
        return argument.elements[link.child].role

    support = list(argument.links_below(id, "supported_by"))
    inherited = (link for up in path for link in argument.links_below(up.parent, "in_context_of"))
    return {
        "parents": [link for link in argument.links_above(id) if link.parent in argument.elements],
        "children": [link for link in support if role(link) != "solution"],
        "evidence": [link for link in support if role(link) == "solution"],
        "context": list(argument.links_below(id, "in_context_of")),
        # A justification speaks only for the element that it hangs on.
        "inherited_context": [k for k in inherited if k.child != id and role(k) != "justification"],
        "challenges": list(argument.links_below(id, "challenged_by")),
    }


def _box(argument: Argument, id: str) -> dict[str, Any]:
    element = argument.elements[id]
    record = asdict(element.evidence) if element.evidence else {}
    fields = {
        "id": id,
        "role": element.role,
        "name": element.name != id and element.name,
        "text": argument.statement(id),
        "description": element.description,
        "undeveloped": element.undeveloped,
        "defeated": element.defeated,
        "pattern": element.abstract,
        "argued_in_another_module": element.citation,
        "record": {name: value for name, value in record.items() if value and name != "tests"},
    }
    return {name: value for name, value in fields.items() if value}


def _arrow(link: Link) -> dict[str, str]:
    arrow = {"link": f"{link.parent} {link.kind} {link.child}"}
    if link.description:
        arrow["link_description"] = link.description
    if link.kind == "challenged_by":
        arrow["state"] = f"{link.state}: {link.reason}".removesuffix(": ")
    return arrow
