"""Gives every record an id: the pinned one, else the file's own, else a new one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from casewright_core.argument import labels
from casewright_core.argument.labels import Counters
from casewright_core.argument.records import Flaw
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.names_in_use import NamesInUse, repeats
from casewright_core.sacm.parsing import Node

# Position to id, for the records whose id the file does not give.
IdMap = dict[str, str]
# On converted elements: the one id that their source gave to them all.
SHARED_ID_TAG = "casewright.sharedId"

USABLE_ID = re.compile(r"(?!\.\.?$|L-[0-9a-f]{16}$)[A-Za-z0-9_.-]+")
_GSN_LABEL = re.compile(r"[A-Z][A-Za-z]{0,3}[-_.]?[0-9][A-Za-z0-9_.-]{0,20}")


class _Unnamed(Struct, kw_only=True, gc=False):
    # The label prefix for an id, should it need one.
    prefix: str = ""
    id: str = ""


class ParsedRecord(_Unnamed):
    """A node that will be a record."""

    node: Node
    # The id it has in the file, usable or not.
    own: str
    name: str


def identify(
    entries: Sequence[ParsedRecord],
    addresses: NodeAddresses,
    in_use: NamesInUse,
    pinned: IdMap,
    floor: Counters,
    used: Counters,
) -> tuple[IdMap, list[Flaw]]:
    """Sets each entry's id. None is at or below `floor`; `used` is raised past them all."""
    ids, gids = in_use.repeated()
    owns = [entry.own for entry in entries]
    shared = repeats(owns, set(owns))
    doubtful = shared | ids | gids
    reserved = set(pinned.values())
    sharing: defaultdict[str, list[ParsedRecord]] = defaultdict(list)
    mapped = []
    for entry in entries:
        own = entry.own
        if (
            own
            and own in doubtful
            and (own in shared or own in (ids if addresses.id_of(entry.node) else gids))
        ):
            sharing[own].append(entry)
            own = ""
        elif not (own.isascii() and own.isalnum()) and not USABLE_ID.fullmatch(own):
            own = ""
        pin = pinned.get(addresses.path(entry.node)) if pinned else None
        entry.id = pin or ("" if own in reserved else own)
        if not own or entry.id != own:
            mapped.append(entry)
    used.update(labels.count_labels(reserved, used))
    if unnamed := [entry for entry in mapped if not entry.id]:
        names = Counter(entry.name for entry in entries)
        taken = reserved.union(in_use.ids, in_use.gids)
        for entry in unnamed:
            name = entry.name
            is_free = names[name] == 1 and name not in taken and _is_above(name, floor)
            is_label = is_free and _GSN_LABEL.fullmatch(name)
            entry.id = name if is_label else labels.issue(used, entry.prefix)
    flaws = [shared_id(own, [entry.id for entry in sharers]) for own, sharers in sharing.items()]
    return {addresses.path(entry.node): entry.id for entry in mapped}, flaws


def _is_above(name: str, floor: Counters) -> bool:
    """Counters cannot vouch for a label such as G1.2, so it serves only a case with no past."""
    if not floor:
        return True
    return any(n > floor.get(prefix, 0) for prefix, n in labels.count_labels([name]).items())


def shared_id(own: str, ids: Sequence[str]) -> Flaw:
    others = "" if ids[1:] else " and to something else"
    return Flaw(
        "duplicate-identifier",
        f'The file gives the id "{own[:80]}" to {", ".join(ids[:10])}{others}. '
        "Check that their links are the intended ones, and give each its own id in the file.",
        tuple(ids),
    )
