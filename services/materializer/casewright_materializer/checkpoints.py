"""Snapshots as bytes: an accepted one in full, any other as the batches since an earlier one."""

import msgspec
from pydantic import BaseModel

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Dialect, Element, Flaw, Link, Module, Term
from casewright_core.checks import Checked, Scene
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.steps import Batch
from casewright_core.snapshot import Snapshot


class Increment(BaseModel):
    since: str
    batches: list[Batch]


class _Checkpoint(msgspec.Struct, array_like=True):
    name: str
    dialect: Dialect
    elements: list[Element]
    links: list[Link]
    modules: list[Module]
    terms: list[Term]
    flaws: tuple[Flaw, ...]
    checked: bytes


def pack(accepted: Snapshot) -> bytes:
    argument = accepted.argument
    filed = argument.filed
    return msgspec.msgpack.encode(
        _Checkpoint(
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


def unpack(payload: bytes) -> Snapshot | None:
    """None for what another release packed."""
    try:
        *parts, packed = msgspec.structs.astuple(msgspec.msgpack.decode(payload, type=_Checkpoint))
        argument, ledger = Argument.of(*parts), Ledger()
        return Snapshot(argument, ledger, Checked.unpack(packed, Scene(argument, argument, ledger)))
    except msgspec.DecodeError:
        return None
