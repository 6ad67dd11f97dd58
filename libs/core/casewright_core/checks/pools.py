"""Faults of a set of elements. Each element joins pools by key, and a pool is judged whole."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from casewright_core.argument import tables
from casewright_core.argument.graph import Argument, Index, index_of
from casewright_core.argument.records import Element, Term
from casewright_core.argument.resting import is_module_top
from casewright_core.checks.claims import Claim
from casewright_core.checks.conflicts import duplicate_claims, reordered_claims
from casewright_core.checks.fault import Fault
from casewright_core.checks.scene import Scene
from casewright_core.checks.words import key_of

# The first character of a pool's key says what its members have in common.
_WORDING, _GIST, _LABEL, _DETACHED, _ROOT, _TOP, _TERM = "=~#!^*:"
# Many files put a title where others put the label, and titles may repeat.
_GSN_LABEL = re.compile(r"[^\W\d]{1,12}[_.-]?\d[\w.-]*")


def pool_keys(argument: Argument, element: Element, claim: Claim | None) -> list[str]:
    id = element.id
    keys = [_TOP + element.module] if is_module_top(argument, element) else []
    # A citation repeats its original by design, and an interface holds nothing but loose ones.
    if element.citation:
        return keys
    keys += [_WORDING + claim.wording, _GIST + claim.gist] if claim else []
    if _GSN_LABEL.fullmatch(element.name):
        keys.append(f"{_LABEL}{element.module} {element.name}")
    if id not in argument.above and id not in argument.mentioned_by:
        if element.role == "goal":
            keys.append(_ROOT + element.module)
        if id not in argument.below and not element.claim_points:
            keys.append(_DETACHED + element.module)
    return keys


def term_keys(term: Term) -> list[str]:
    word = "".join(unicodedata.normalize("NFKC", term.name).casefold().split())
    return [_TERM + key_of(word)] if word else []


def tops_of(pools: Index, module: str) -> tuple[str, ...]:
    """The goals that a reference to the module stands for. This pool is never at fault."""
    return pools.get(_TOP + module, ())


def pool_faults(
    scene: Scene, claims: Mapping[str, Claim], key: str, members: tuple[str, ...]
) -> Iterator[Fault]:
    kind, subject = key[0], key[1:]
    if kind == _DETACHED and members:
        yield Fault("detached-element", subject, "advisory", members)
    elif len(members) < 2:
        return
    elif kind == _WORDING:
        yield from duplicate_claims(scene, subject, members)
    elif kind == _GIST:
        yield from reordered_claims(scene.argument, claims, members)
    elif kind == _LABEL:
        yield Fault("duplicate-identifier", key_of(subject), "problem", members)
    elif kind == _ROOT:
        yield Fault("several-roots", subject, "advisory", members)
    elif kind == _TERM:
        yield Fault("duplicate-term", subject, "problem", members)


def has_kin(pools: Mapping[str, tuple[str, ...]], claim: Claim) -> bool:
    """Whether any other goal has the same gist."""
    return len(pools[_GIST + claim.gist]) > 1


def worth_judging(pools: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Nearly every pool has one member, and only a detached element is at fault alone."""
    return [key for key, members in pools.items() if len(members) > 1 or key[0] == _DETACHED]


def filled(keys: Iterable[tuple[str, list[str]]]) -> dict[str, tuple[str, ...]]:
    """The pools that result when each element joins those of its keys."""
    pools = index_of((key, id) for id, own in keys for key in own)
    pools.update({key: tuple(sorted(ids)) for key, ids in pools.items() if len(ids) > 1})
    return pools


def moved(index: Index, old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> Index:
    """The index, once each member has left its `old` keys and joined its `new` ones."""
    leaving, joining = filled(old.items()), filled(new.items())
    for key in leaving.keys() | joining.keys():
        gone, come = leaving.get(key, ()), joining.get(key, ())
        if gone != come:
            leavers = set(gone)
            members = sorted([*(id for id in index.get(key, ()) if id not in leavers), *come])
            index = tables.put(index, key, tuple(members)) if members else tables.drop(index, key)
    return index
