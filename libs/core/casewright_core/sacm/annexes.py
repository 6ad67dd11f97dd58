"""Annexes in a file. SACM has no class for them, so each is JSON in a tagged value of the case."""

from collections.abc import Iterator, Mapping

import msgspec

from casewright_core.argument.records import (
    ANNEX_PREFIX,
    FRONT_MATTER,
    AnyAnnex,
    Flaw,
    FrontMatter,
    Register,
    Row,
    register_id,
    row_id,
)
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import CASES, MODULES
from casewright_core.sacm.wording import Tags, tag_value

ANNEX_TAG = "casewright.annex."


def home_of(packages: Mapping[Node, str]) -> Node:
    """The package that stands for the whole case."""
    homes = (node for group in (CASES, MODULES) for node, cls in packages.items() if cls in group)
    return next(homes, next(iter(packages)))


def tag_of(id: str) -> str:
    return ANNEX_TAG + id.removeprefix(ANNEX_PREFIX)


def written(annex: AnyAnnex) -> str:
    fields = msgspec.to_builtins(annex)
    del fields["id"]
    return msgspec.json.encode(fields).decode()


def annexes_in(tags: Tags, flaws: list[Flaw]) -> Iterator[AnyAnnex]:
    """One that cannot be read may be a row that has no argument, so it is a flaw of the case."""
    for key in (key for key in tags if key.startswith(ANNEX_TAG)):
        try:
            fields = msgspec.json.decode(tag_value(tags, key), type=dict)
            id = ANNEX_PREFIX + key.removeprefix(ANNEX_TAG)
            annex: AnyAnnex = msgspec.convert(fields | {"id": id}, AnyAnnex)
            if id != _due_id(annex):
                raise msgspec.ValidationError("its key is not that of what it holds")
            yield annex
        except msgspec.MsgspecError as error:
            message = (
                f"The tagged value {key[:80]} at line {tags[key][0].sourceline} cannot be read: "
                f"{str(error)[:200]}. Restore it in the file, or delete it."
            )
            flaws.append(Flaw("unknown-value", message))


def _due_id(annex: AnyAnnex) -> str:
    match annex:
        case Register():
            return register_id(annex.name)
        case Row():
            return row_id(annex.register, annex.key)
        case FrontMatter():
            return FRONT_MATTER
    return annex.id if annex.id.startswith(ANNEX_PREFIX + "instance.") else ""
