"""Whether the case still says what a legacy proposal's hashes were taken over."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Term
from casewright_core.conversion.fields import Fields
from casewright_core.digests import digest

# Anything else in a hash's place is a placeholder.
_HASH = re.compile(r"sha256:[0-9a-f]{64}")
_CLASSES = {
    "strategy": ("argumentreasoning",),
    "solution": ("artifactreference",),
    "context": ("artifactreference", "claim"),
    "module": ("artifactreference", "claim"),
}
_DECLARATIONS = {"assumption": ("assumed",), "justification": ("axiomatic", "justification")}


def doubts(proposal: Fields, argument: Argument, mentioned: Iterable[str]) -> list[str]:
    """A sentence for each hash that fails. `mentioned` are the ids that the operations use."""
    stated = proposal.section("base_element_hashes")
    hashes = {id: hash for id in stated if (hash := _hash(stated, id))}
    found = []
    for id, hash in hashes.items():
        record = argument.record(id)
        if not isinstance(record, Element | Term):
            found.append(f"It was written against {id[:80]!r}, which is no element of the case.")
        elif hash not in _hashes(record):
            found.append(f"The hash of {argument.label(id)} differs: it may have changed since.")
    # The model's hash covers ids of relationships, which an argument does not have. It matters
    # only for what no element hash vouches for.
    unhashed = [id for id in mentioned if id not in hashes]
    if unhashed and _hash(proposal, "base_model_hash"):
        found.append(
            f"Only its hash of the whole model covers {argument.label(unhashed[0])}, "
            "and that hash cannot be confirmed."
        )
    return found


def _hash(fields: Fields, key: str) -> str | None:
    stated = str(fields.get(key)).strip().lower()
    return stated if _HASH.fullmatch(stated) else None


def _hashes(record: Element | Term) -> Iterator[str]:
    """The hash under each way that a file can spell this record."""
    if isinstance(record, Term):
        for cls, name in product(("term", "expression"), ("", record.name)):
            yield _digest(record.id, cls, name, record.name, record.text, "developed", "", "")
        return
    flags = {"needsSupport": record.undeveloped, "defeated": record.defeated}
    flags["asCited"] = record.citation
    declared = [*_DECLARATIONS.get(record.role, ()), *(word for word, on in flags.items() if on)]
    layouts = [("content", "description")] + [("description", "content")] * (not record.description)
    for cls, declaration, (statement, commentary) in product(
        _CLASSES.get(record.role, ("claim",)), ["", "asserted", *declared], layouts
    ):
        texts = {statement: record.text, commentary: record.description}
        lines = [record.id, cls, record.name, texts["content"], texts["description"]]
        lines += ["undeveloped" if record.undeveloped else "developed", declaration, ""]
        yield _digest(*lines)
        # Later releases add a line for each translation.
        places = {"name": "name", "text": statement, "description": commentary}
        yield _digest(
            *lines,
            *(
                f"{place}_lang:{each.language}:{each.text}"
                for place in ("name", "content", "description")
                for each in record.translations
                if places[each.field] == place
            ),
        )


def _digest(*lines: str) -> str:
    return digest("".join(f"{line}\n" for line in lines).encode())
