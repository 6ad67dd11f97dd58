"""What a file changes, compared with the version that it was made from.

Both are reduced to facts, such as the text of G2 or that G1 is supported by G2. A plain citation is
seen through, since formats differ on where they need one. A format says nothing by leaving out what
it cannot hold. For LTAC that follows from comparing the file with the version written as LTAC.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from msgspec.structs import asdict

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import Counters
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, LinkKind
from casewright_core.argument.resting import original_of
from casewright_core.conversion.foreign import naming_formats
from casewright_core.conversion.ltac import read_ltac
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.conversion.matching import match
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.recognition import outline_of
from casewright_core.conversion.revision import Stored, open_revised
from casewright_core.conversion.uploads import Files, naming, unreadable


class Tie(NamedTuple):
    """A link, by what it comes to."""

    kind: LinkKind
    parent: "str | Tie"
    child: str


# A record's id or a tie, and one of its fields. A value that is empty has no fact.
Subject: TypeAlias = str | Tie
Facts = dict[tuple[Subject, str], str]
IS = "existence"

# What each converted format can leave out on purpose. Any other fact it can only state.
_WHOLLY_HELD = {
    "gsn2x": {"text", "undeveloped", "defeated", "challenges"},
    "tea": {"text"},
    "sheet": {"text"},
    "sacm1": {"text", "undeveloped", "challenges"},
}


@dataclass
class FileChanges:
    # All of the version, as it really is.
    base: Facts
    # What the file makes of each fact that it changes. Empty is gone.
    changed: Facts = field(default_factory=dict)
    # The file's new elements, in its order and with its own modules.
    new: dict[str, Element] = field(default_factory=dict)
    # By module of the file: its name, and an element of it that the version has too, if any.
    modules: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    # The new ties that the file makes through a citation.
    cited: set[Tie] = field(default_factory=set)
    # The children of each parent whose children the file orders anew.
    orders: dict[tuple[str, LinkKind], list[str]] = field(default_factory=dict)


def tie_of(argument: Argument, link: Link) -> Tie:
    above = reach(
        [link.id], lambda id: [p] if (p := argument.links[id].parent) in argument.links else []
    )
    tie: Subject = argument.links[above[-1]].parent
    for each in map(argument.links.__getitem__, reversed(above)):
        tie = Tie(each.kind, tie, original_of(argument, each.child))
    assert isinstance(tie, Tie)
    return tie


def facts_of(argument: Argument) -> Facts:
    return {place: value for place, value in _facts(argument) if value}


def _facts(argument: Argument) -> Iterator[tuple[tuple[Subject, str], str]]:
    def of(subject: Subject, **values: object) -> Iterator[tuple[tuple[Subject, str], str]]:
        return (
            ((subject, name), "yes" if v is True else str(v or "")) for name, v in values.items()
        )

    for id, element in argument.elements.items():
        if original_of(argument, id) == id:
            own = {k: v for k, v in asdict(element).items() if isinstance(v, str | bool)}
            del own["id"], own["citation"], own["language"]
            yield from of(id, existence="element", **own, **asdict(element.evidence or Evidence()))
            yield from (((id, f"{t.field}@{t.language}"), t.text) for t in element.translations)
            yield from (
                ((id, f"point {original_of(argument, each)}"), "yes")
                for each in element.claim_points
            )
    for link in argument.links.values():
        tie, state = tie_of(argument, link), "" if link.state == "open" else link.state
        yield from of(
            tie, existence="link", state=state, reason=link.reason, defeated=link.defeated
        )
        yield from (
            ((tie, f"point {original_of(argument, each)}"), "yes") for each in link.claim_points
        )
    for module in argument.modules.values():
        yield from of(module.id, existence="module", name=module.name)
    for term in argument.terms.values():
        yield from of(term.id, existence="term", name=term.name, text=term.text)
    front = asdict(argument.front_matter)
    yield from of(front.pop("id"), **front)


def changes_of(files: Files, base: Argument, stored: Stored, counters: Counters) -> FileChanges:
    with naming_formats(files):
        outline = outline_of(files)
    optional = set[Tie]()
    if outline and outline.source == "ltac":
        with naming(files[0][0]):
            seen, filed, optional = _as_ltac(outline, base)
    else:
        seen, filed = base, open_revised(files, base, counters, stored).reading.argument
        known = {id for flaw in base.flaws for id in flaw.subjects or ("",)}
        with naming(files[0][0]):
            _refuse([f.message for f in filed.flaws if not known.issuperset(f.subjects or ("",))])
    changes = FileChanges(facts_of(base))
    before, after = changes.base if seen is base else facts_of(seen), facts_of(filed)
    for place in (*after, *before):
        if before.get(place) != after.get(place) and (place in after or place[0] not in optional):
            changes.changed[place] = after.get(place, "")
    if outline:
        _keep_what_is_not_held(changes, base, _WHOLLY_HELD.get(outline.source))
    for id, element in filed.elements.items():
        name, member = changes.modules.get(
            element.module, (filed.modules[element.module].name, None)
        )
        changes.modules[element.module] = name, member or (id if id in base.elements else None)
        if changes.changed.get((id, IS)):
            changes.new[id] = element
    changes.cited = {
        tie_of(filed, k) for k in filed.links.values() if filed.elements[k.child].cites
    }
    was = _orders(seen)
    changes.orders = {
        family: ids for family, ids in _orders(filed).items() if ids != was.get(family)
    }
    return changes


def _refuse(faults: list[str]) -> None:
    if faults:
        cause = f"No operation can carry this over, and the case would look cleaner: {faults[0]}"
        raise unreadable(cause, next_action="Mend that. `casewright check` lists all such faults.")


def _as_ltac(outline: Outline, base: Argument) -> tuple[Argument, Argument, set[Tie]]:
    """The version as LTAC has it, and the file, both with the version's ids.

    Also the ties that were written only for their status, which a file need not have.
    """
    optional = set[Tie]()
    ids, doubted, seen = dict[str, str](), set[str](), Argument.of("", "omg23")
    if base.elements:
        written = write_ltac(base)
        same = read_ltac(written.content)
        ids = {
            h: written.ids.get(same.label(h), f"~{h}")
            if h in same.elements and not same.elements[h].citation
            else f"~{h}"
            for h in (*same.elements, *same.modules)
        }
        seen, every = same.argument(ids), same.with_links(ids)
        optional = {
            Tie(link.kind, ids[link.parent], ids[link.child])
            for link in (same.links.values() if written.for_status else ())
            if (same.label(link.parent), same.label(link.child)) in written.for_status
            and link.parent in ids
        }
        doubted = {every[handle] for handle, found in same.doubts.items() if found}
    own = {handle: f"+{handle}" for handle in (*outline.elements, *outline.modules)}
    matched = match(seen, outline.argument(own), {})
    ids = {handle: matched.get(id, id) for handle, id in own.items()}
    every = outline.with_links(ids)
    faults = [
        f"Line {outline.lines[h]} has the option {found[0][1]!r}."
        for h, found in outline.doubts.items()
        if found and every[h] not in doubted
    ]
    absent = [*outline.loose_citations.values(), *(end.absent for end in outline.loose_ends)]
    faults += (f"Nothing is defined as {name!r}." for name in absent)
    faults += (f"{name!r} is defined twice." for name in outline.shared_ids().values())
    _refuse(faults)
    return seen, outline.argument(ids), optional


def _keep_what_is_not_held(changes: FileChanges, base: Argument, held: set[str] | None) -> None:
    """A converted file's modules are its own. With `held`, it also clears nothing else."""
    changed, apart = changes.changed, set[str]()
    if held is not None:
        starts = [
            id
            for r in (*base.elements.values(), *base.links.values())
            for id in getattr(r, "claim_points", ())
        ]
        if "challenges" not in held:
            starts += (link.child for link in base.links.values() if link.kind == "challenged_by")
        apart = set(reach(starts, lambda id: (link.child for link in base.links_below(id))))
    modules = {
        s
        for facts in (changed, changes.base)
        for (s, f), v in facts.items()
        if (f, v) == (IS, "module")
    }

    def is_held(subject: Subject, name: str, value: str) -> bool:
        if (
            name == "module"
            or subject in modules
            or (isinstance(subject, str) and subject[0] == "~")
        ):
            return False
        if name == "name" and (subject, IS) in changes.base:
            return value not in ("", subject)
        if (name, value) == ("location", "") and changes.base.get((subject, "role")) == "context":
            # LTAC gives a context its location only beside another field of the record.
            return False
        if value or held is None:
            return True
        if name != IS:
            return name in held
        if isinstance(subject, Tie):
            is_plain = subject.kind != "challenged_by" or "challenges" in held
            return is_plain and isinstance(subject.parent, str) and subject.parent not in apart
        return subject not in apart and changes.base[subject, IS] == "element"

    stays = {
        s for (s, name), v in changed.items() if (name, v) == (IS, "") and not is_held(s, IS, v)
    }
    changes.changed = {
        place: value
        for place, value in changed.items()
        if place[0] not in stays and is_held(*place, value)
    }


def _orders(argument: Argument) -> dict[tuple[str, LinkKind], list[str]]:
    found: dict[tuple[str, LinkKind], list[str]] = {}
    for parent in argument.elements:
        for link in argument.links_below(parent):
            if link.kind != "challenged_by":
                found.setdefault((parent, link.kind), []).append(original_of(argument, link.child))
    return found
