"""An accepted snapshot as bytes, for a cache or another process.

It is cut into small parts, because nothing else in a process runs while one is being decoded.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import zstandard
from msgspec import Struct, msgpack

from casewright_core.argument.graph import RECORD_TABLES, Argument
from casewright_core.argument.records import (
    AnyAnnex,
    Dialect,
    Element,
    Evidence,
    Flaw,
    Link,
    Module,
    Term,
)
from casewright_core.checks import Checked, CheckInputs
from casewright_core.checks.claims import Claim
from casewright_core.checks.fault import Fault
from casewright_core.checks.fault_index import FaultIndex
from casewright_core.checks.flaws import index_flaws
from casewright_core.checks.runner import CheckState
from casewright_core.drafts.ledger import Ledger
from casewright_core.snapshot import Snapshot

_PART = 2_000


class _Part(Struct, omit_defaults=True):
    head: tuple[str, Dialect] | None = None
    outermost: str | None = None
    elements: list[Element] = []
    links: list[Link] = []
    modules: list[Module] = []
    terms: list[Term] = []
    annexes: list[AnyAnnex] = []
    flaws: list[Flaw] = []
    artifacts: dict[str, Evidence] = {}
    faults: list[Fault] = []
    claims: dict[str, Claim] = {}
    sets: dict[str, tuple[str, ...]] = {}
    scoped: dict[str, bool] = {}


_DECODER = msgpack.Decoder(_Part)
_LISTS = (*RECORD_TABLES, "flaws", "faults")
_TABLES = ("claims", "sets", "scoped")


class Checkpoint(Struct, array_like=True):
    argument: list[bytes]
    findings: list[bytes]


def pack_argument(argument: Argument) -> list[bytes]:
    """As it was read from a file: the order of its tables is all that says how it is ordered."""
    parts = [_packed(_Part(head=(argument.name, argument.dialect), outermost=argument.outermost))]
    for name in RECORD_TABLES:
        parts += _cut(name, list, getattr(argument, name).values())
    parts += _cut("artifacts", dict, argument.artifacts.items())
    return [*parts, *_cut("flaws", list, argument.flaws)]


def pack_findings(accepted: Snapshot) -> list[bytes]:
    state = accepted.checked.state
    parts = list(_cut("faults", list, state.faults))
    for name in _TABLES:
        parts += _cut(name, dict, getattr(state, name).items())
    return parts


def unpack_snapshot(argument: Argument, findings: Iterable[bytes]) -> Snapshot:
    whole, ledger = _joined(findings), Ledger()
    inputs, faults = CheckInputs(argument, argument, ledger), FaultIndex.of(whole.faults)
    flaws = index_flaws(argument.flaws)
    state = CheckState(inputs, faults, whole.claims, whole.sets, whole.scoped, flaws)
    return Snapshot(argument, ledger, Checked.of_accepted(state))


def unpack_argument(parts: Iterable[bytes]) -> Argument:
    whole = _joined(parts)
    assert whole.head
    name, dialect = whole.head
    records = whole.elements, whole.links, whole.modules, whole.terms
    argument = Argument.of(name, dialect, *records, whole.flaws, whole.artifacts, whole.annexes)
    return replace(argument, outermost=whole.outermost)


def _cut(name: str, kind: type, entries: Iterable[Any]) -> Iterator[bytes]:
    rest = iter(entries)
    while some := kind(islice(rest, _PART)):
        yield _packed(_Part(**{name: some}))


def _packed(part: _Part) -> bytes:
    return zstandard.compress(msgpack.encode(part), 1)


def _joined(parts: Iterable[bytes]) -> _Part:
    whole = _Part()
    for packed in parts:
        part = _DECODER.decode(zstandard.decompress(packed))
        whole.head = whole.head or part.head
        whole.outermost = whole.outermost or part.outermost
        for name in _LISTS:
            getattr(whole, name).extend(getattr(part, name))
        for name in ("artifacts", *_TABLES):
            getattr(whole, name).update(getattr(part, name))
    return whole
