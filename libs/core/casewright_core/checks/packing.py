"""A survey as bytes, for a cache."""

from typing import Literal

from msgspec import Struct, msgpack
from rpds import HashTrieMap, HashTrieSet

from casewright_core.checks.claims import Claim
from casewright_core.checks.fault import Fault
from casewright_core.checks.scene import Scene
from casewright_core.checks.shelves import Shelves
from casewright_core.checks.survey import Survey
from casewright_core.checks.wellformed import index_flaws


class _Packed(Struct, array_like=True):
    # Raise this with any change to a rule, so that findings cached by the old rule are refused.
    rules: Literal[1]
    faults: list[Fault]
    claims: dict[str, Claim]
    pools: dict[str, tuple[str, ...]]
    scoped: list[str]


def pack(survey: Survey) -> bytes:
    claims, pools = dict(survey.claims.items()), dict(survey.pools.items())
    return msgpack.encode(_Packed(1, list(survey.shelves), claims, pools, list(survey.scoped)))


def unpack(data: bytes, scene: Scene) -> Survey:
    packed = msgpack.decode(data, type=_Packed)
    return Survey(
        scene,
        Shelves.of(packed.faults),
        HashTrieMap(packed.claims),
        HashTrieMap(packed.pools),
        HashTrieSet(packed.scoped),
        index_flaws(scene.argument.flaws),
    )
