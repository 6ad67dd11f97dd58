"""The end of a run: its suggestions join the draft, at whatever revision that has reached."""

from dataclasses import dataclass

from sqlalchemy import Connection

from casewright_core.drafts.groups import State
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.guidelines import CATALOGUE
from casewright_core.review.records import Outcome, ReviewFinding
from casewright_core.review.suggestions import identity
from casewright_core.review.validation import suggestion_dropped
from casewright_owner.drafts import groups
from casewright_owner.drafts.revision import Revision
from casewright_owner.kernel.owner import Owner, new_id
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reviews import store as reviews
from casewright_owner.reviews.runs import Ending, clearance, while_running
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import Review

_BEFORE: dict[State, str] = {
    "rejected": "A person rejected the same suggestion",
    "promoted": "The same suggestion was accepted before",
    "needs_attention": "The same suggestion was accepted and then reverted",
}


@dataclass(frozen=True)
class _Suggestion:
    identity: str
    # Those that gave it. The first lends it its guideline and rationale.
    findings: list[ReviewFinding]


@handles(runs.FinishRun, in_turn=True)
async def finish_run(work: Work, call: runs.FinishRun) -> runs.RunProgress:
    def load(db: Connection) -> tuple[Outcome, dict[str, _Suggestion]]:
        outcome = reviews.outcome(db, call.review_id)
        return outcome, _new_suggestions(db, call.case_id, outcome)

    def commit(change: CaseChange, current: Review) -> None:
        # The case's stamp guards the consent, the rights and the wording that were just checked.
        if revision.groups:
            revision.commit(change)
        for id in revision.groups:
            reviews.add_suggestion(change.db, call.case_id, suggestions[id].identity, id)
        reviews.settle(change.db, current.id, outcome)
        current.groups = list(revision.groups)
        _ending(current, outcome).record(change, current)

    owner = work.owner
    if (cleared := await clearance(owner, call)) is None:
        return runs.RunProgress(running=False)
    by, review = cleared
    outcome, suggestions = await owner.database.read(load)
    revision = Revision(by, owner.clock(), "reviewed")
    if suggestions:
        await _stage(owner, revision, review, suggestions, outcome)
    return await while_running(owner, call, commit)


def _new_suggestions(db: Connection, case_id: str, outcome: Outcome) -> dict[str, _Suggestion]:
    """By the id of the group that each is to become. The others are entered as dropped."""
    new: dict[str, _Suggestion] = {}
    for finding in (each for each in outcome.findings if each.operations):
        key = identity(finding.operations)
        id = reviews.suggested(db, case_id, key)
        if earlier := id and groups.group(db, id):
            reason = _BEFORE.get(earlier.state, "The draft already holds the same suggestion")
            finding.groups = [earlier.id]
            outcome.dropped.append(
                suggestion_dropped(finding, f"{reason} (group {id}).", finding.operations)
            )
        else:
            new.setdefault(key, _Suggestion(key, [])).findings.append(finding)
    return {new_id("grp"): suggestion for suggestion in new.values()}


async def _stage(
    owner: Owner,
    revision: Revision,
    review: Review,
    suggestions: dict[str, _Suggestion],
    outcome: Outcome,
) -> None:
    case, model = revision.by.case, review.provider.model
    batches = [
        Batch.of(id, parse_operations(each.findings[0].operations))
        for id, each in suggestions.items()
    ]
    result = await SnapshotSource.of(owner, case).send(
        runs.AppendSuggestions(batches=batches, counters=case.counters)
    )
    for id, reason in result.reasons.items():
        findings = suggestions[id].findings
        outcome.dropped += (suggestion_dropped(each, reason, each.operations) for each in findings)
    for applied in result.applied:
        id = applied.batch.group
        first, *_ = findings = suggestions[id].findings
        revision.begin(
            id=id,
            title=f"{first.guideline} on {first.elements[0]}: {CATALOGUE[first.guideline].summary}",
            # What an approval vouches for has the summary, but not the fields below.
            summary=f"Suggested under {first.guideline} by {model} in review {review.id}.",
            rationale=first.message,
            source="sccg_review",
            state="ready",
            agent=model,
            # No credential has this id, so nobody can add to the group or take from it.
            token_id=review.id,
            guideline=first.guideline,
            model=model,
            review_id=review.id,
        )
        revision.add(applied)
        revision.group_id = id if len(result.applied) == 1 else None
        for finding in findings:
            finding.groups = [id]
    revision.adopt(result)


def _ending(review: Review, outcome: Outcome) -> Ending:
    total, answered = review.requests_total, review.requests_done - len(outcome.failures)
    if not outcome.failures:
        return Ending("completed")
    last = outcome.failures[-1]
    detail = f"{answered} of {total} requests got an answer that could be used. {last.detail}"
    return Ending("incomplete" if answered else "failed", detail, last.next_action)
