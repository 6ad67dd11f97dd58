"""What a review may suggest, and how its suggestions join the draft."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from casewright_core.argument.graph import Argument
from casewright_core.digests import digest_json
from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.operations.creation import CreateElement
from casewright_core.drafts.operations.fields import UpdateElementText
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot

_SUPPORT = ("CreateClaim", "CreateStrategy")
_SCOPE = ("CreateContext", "CreateAssumption", "CreateJustification")
# The operations and fields that a review has. Moves and role changes remove links, and a model
# that never saw the evidence could only invent a solution.
OFFERED: dict[tuple[str, ...], tuple[str, ...]] = {
    ("UpdateElementText",): ("element", "text"),
    (*_SUPPORT, *_SCOPE): ("parent", "text", "ref"),
    ("AddSupportedBy", "AddInContextOf"): ("parent", "child"),
    ("SetUndeveloped", "ClearUndeveloped"): ("element",),
}
_FIELDS = {type: {"type", *fields} for types, fields in OFFERED.items() for type in types}
_MOST_OPERATIONS = 20


def permitted(given: Sequence[Any], shown: Collection[str]) -> list[dict[str, Any]]:
    """A suggestion's operations. Refuses it whole if a review may not make one of them."""
    if len(given) > _MOST_OPERATIONS:
        raise _refused(f"A suggestion has at most {_MOST_OPERATIONS} operations.")
    # Strict schemas make a model give every field, with null for those it has no use for.
    stated = [
        {k: v for k, v in each.items() if v is not None} if isinstance(each, dict) else each
        for each in given
    ]
    parsed = parse_operations(stated)
    operations = [each.model_dump(exclude_defaults=True) for each in parsed]
    developed = {o.get("parent") for o in operations if o["type"] in (*_SUPPORT, "AddSupportedBy")}
    for each, operation in zip(parsed, operations, strict=True):
        type = operation["type"]
        if type not in _FIELDS:
            raise _refused(f"A review may not use {type}: it only adds and rewords.")
        if others := operation.keys() - _FIELDS[type]:
            raise _refused(f"A review may not give {', '.join(sorted(others))} in {type}.")
        if "parent" in _FIELDS[type] and "parent" not in operation:
            raise _refused(f"{type} needs a parent among the elements shown.")
        if "text" in operation and not any(map(str.isalnum, operation["text"])):
            raise _refused("A review may not empty a text.")
        if type == "ClearUndeveloped" and operation["element"] not in developed:
            raise _refused("A review may clear an undeveloped mark only where it adds support.")
        for id in each.named_ids().values():
            if id not in shown and not id.startswith("$"):
                raise _refused(f"{type} names {id[:80]!r}, which the request did not show.")
    return operations


def identity(operations: Sequence[Mapping[str, Any]]) -> str:
    """The same for suggestions that differ only in refs, case, spacing or a full stop."""
    refs = {"$" + o["ref"].removeprefix("$"): n for n, o in enumerate(operations) if "ref" in o}
    return digest_json(
        [
            {k: _plain(v) if k == "text" else refs.get(v, v) for k, v in o.items() if k != "ref"}
            for o in operations
        ]
    )


def stage_each(
    snapshot: Snapshot, batches: Sequence[Batch], counters: Mapping[str, int]
) -> tuple[Snapshot, list[AppliedBatch], dict[str, str]]:
    """Stages the suggestions that fit, and says by group why each of the others does not."""
    results, reasons, reworded = list[AppliedBatch](), dict[str, str](), set[str]()
    # Additions go first, onto the wording that the model saw, so that none depends on a rewording.
    for batch in sorted(batches, key=lambda batch: bool(_reworded_by(batch))):
        try:
            if again := sorted(reworded & _reworded_by(batch)):
                raise _refused(f"Another suggestion of this review already rewords {again[0]}.")
            _refuse_repetition(snapshot.argument, batch)
            after, applied = snapshot.stage(batch, counters)
            if not any(applied.delta.changes()):
                raise _refused("It changes nothing.")
            if any(finding.check == "empty-statement" for finding in after.introduced()):
                raise _refused("A review may not leave filler in place of a statement.")
        except Refusal as refusal:
            reasons[batch.group] = refusal.detail
        else:
            snapshot, counters = after, applied.counters
            reworded |= _reworded_by(batch)
            results.append(applied)
    return snapshot, results, reasons


def _reworded_by(batch: Batch) -> set[str]:
    operations = (step.operation for step in batch.steps)
    ids = (op.element for op in operations if isinstance(op, UpdateElementText))
    return {id for id in ids if not id.startswith("$")}


def _refuse_repetition(argument: Argument, batch: Batch) -> None:
    for step in batch.steps:
        if isinstance(op := step.operation, CreateElement) and op.parent:
            for link in argument.links_below(op.parent):
                if _plain(argument.statement(link.child)) == _plain(op.text):
                    raise _refused(f"{link.child} already says that under {op.parent}.")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".。")


def _refused(reason: str) -> Refusal:
    return Refusal("invalid-operation", reason)
