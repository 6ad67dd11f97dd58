"""A case as it would be with the results of the files on this machine."""

from pathlib import Path

from msgspec.structs import replace

from casewright.client.evidence import UNREAD, LocalEvidence, is_local
from casewright_core.argument.edit import Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Evidence
from casewright_core.evidence.results import result_of
from casewright_core.refusal import Refusal


def with_local_results(argument: Argument, root: Path) -> Argument:
    local, edit = LocalEvidence(root), Edit(argument)
    for element in argument.elements.values():
        if element.evidence and is_local(element.evidence.location):
            edit.put(replace(element, evidence=_judged(local, element.evidence)))
    return edit.argument.flattened()


def _judged(local: LocalEvidence, record: Evidence) -> Evidence:
    try:
        digest = local.item(record.location).digest
        outcome = local.outcome(record.location, record.criterion)
    except Refusal as refusal:
        return _doubted(record, UNREAD + refusal.detail)
    is_other = record.digest not in ("", digest)
    if outcome is None:
        if is_other:
            return _doubted(record, "The file is not the one whose digest is recorded.")
        return (
            replace(record, result="", summary="") if record.summary.startswith(UNREAD) else record
        )
    # Only a person ends a failure that is on record for this very file.
    if result_of(record) == "failed" and record.digest == digest:
        return record
    return replace(record, **outcome.model_dump(exclude={"tests"}))


def _doubted(record: Evidence, cause: str) -> Evidence:
    return (
        record
        if result_of(record) == "failed"
        else replace(record, result="unknown", summary=cause)
    )
