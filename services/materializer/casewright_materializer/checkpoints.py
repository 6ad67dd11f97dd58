"""Snapshots as bytes: an accepted one in full, any other as the batches since an earlier one."""

import msgspec
from pydantic import BaseModel

from casewright_core import sacm
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Dialect, Element, Flaw, Link, Module, Term
from casewright_core.checks import Checked, Scene
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.steps import Batch
from casewright_core.snapshot import Snapshot
from casewright_wire.messages.snapshots import Document


class Increment(BaseModel):
    since: str
    batches: list[Batch]


class _Packed(msgspec.Struct, array_like=True):
    name: str
    dialect: Dialect
    elements: list[Element]
    links: list[Link]
    modules: list[Module]
    terms: list[Term]
    flaws: tuple[Flaw, ...]
    checked: bytes


class Checkpoint:
    """An accepted snapshot, held as itself or as bytes. It passes between processes as bytes."""

    def __init__(self, held: Snapshot | bytes) -> None:
        self._held = held

    def __reduce__(self) -> tuple[type["Checkpoint"], tuple[bytes]]:
        return Checkpoint, (self.packed(),)

    def packed(self) -> bytes:
        return self._held if isinstance(self._held, bytes) else _pack(self._held)

    def snapshot(self) -> Snapshot:
        """Raises msgspec.DecodeError for what another release packed."""
        return _unpack(self._held) if isinstance(self._held, bytes) else self._held


def read(document: Document) -> Checkpoint:
    return Checkpoint(Snapshot.of(sacm.read(document.content, document.id_map).argument))


def _pack(accepted: Snapshot) -> bytes:
    argument = accepted.argument
    filed = argument.filed
    return msgspec.msgpack.encode(
        _Packed(
            argument.name,
            argument.dialect,
            [argument.elements[id] for id in filed if id in argument.elements],
            [argument.links[id] for siblings in argument.below.values() for id in siblings],
            [argument.modules[id] for id in filed if id in argument.modules],
            [argument.terms[id] for id in filed if id in argument.terms],
            argument.flaws,
            accepted.checked.pack(),
        )
    )


def _unpack(payload: bytes) -> Snapshot:
    *parts, packed = msgspec.structs.astuple(msgspec.msgpack.decode(payload, type=_Packed))
    argument, ledger = Argument.of(*parts), Ledger()
    return Snapshot(argument, ledger, Checked.unpack(packed, Scene(argument, argument, ledger)))
