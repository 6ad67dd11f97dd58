"""Review proposals from Assurance Forge (`*.afpatch.json`), as operations of ours."""

import json
from dataclasses import dataclass

from casewright_core.argument.graph import Argument
from casewright_core.conversion.fields import Fields
from casewright_core.conversion.json_syntax import parse_json
from casewright_core.conversion.legacy_hashes import doubts
from casewright_core.conversion.legacy_operations import OperationTranslator
from casewright_core.conversion.uploads import naming, stem, unreadable
from casewright_core.drafts.operations import Operation
from casewright_core.refusal import Refusal

_SCHEMA = "assurance-forge.review-proposal.v1"
_MAX_TITLE = 300
_MOST_OBJECTIONS = 5
_ORIGIN = {
    "id": "Proposal",
    "author_name": "Author",
    "created_utc": "Written",
    "review_item_id": "Review item",
}


@dataclass(frozen=True, slots=True)
class LegacyProposal:
    title: str
    summary: str
    rationale: str
    operations: list[Operation]
    # Why a person must look at it before it joins the draft.
    objection: str | None


def read_proposal(name: str, content: bytes, argument: Argument) -> LegacyProposal:
    with naming(name):
        root = parse_json(content)
        if root.get("schema") != _SCHEMA:
            cause = f'The file is not a review proposal: its "schema" is not "{_SCHEMA}".'
            raise unreadable(cause, root.line("schema"))
        if not isinstance(root.get("operations") or [], list):
            raise root.fault("operations", "must be a list")
        origin = [f"{label}: {root.text(key)}" for key, label in _ORIGIN.items() if root.text(key)]
        rationale = "\n".join(["Imported from Assurance Forge.", *origin])
        title = root.text("title") or root.text("id") or stem(name) or "Imported proposal"
        translator = OperationTranslator(argument)
        try:
            operations = translator.translate(root.get("operations") or [])
            objections = translator.mismatches + doubts(root, argument, translator.mentioned)
        except Refusal as refusal:
            # Some of a proposal is another proposal, which nobody made.
            operations, objections = [], [f"{refusal.detail} None of its operations was taken."]
            rationale += f"\n\nIts operations, as written:\n{_quote(root)}"
        if more := objections[_MOST_OBJECTIONS:]:
            objections[_MOST_OBJECTIONS:] = [f"There are {len(more):,} more such objections."]
        summary = root.text("summary")
    return LegacyProposal(
        title[:_MAX_TITLE], summary, rationale, operations, " ".join(objections) or None
    )


def _quote(root: Fields) -> str:
    lines = (json.dumps(each, ensure_ascii=False) for each in root.get("operations") or [])
    return "\n".join(lines).encode(errors="backslashreplace").decode()
