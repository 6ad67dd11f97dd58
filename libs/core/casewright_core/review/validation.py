"""A model's answer is data: each part is checked, and what fails is listed with the reason."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints, ValidationError

from casewright_core.digests import digest
from casewright_core.guidelines import CATALOGUE
from casewright_core.refusal import Refusal, explain
from casewright_core.review.records import (
    Dropped,
    FailedRequest,
    Failure,
    Outcome,
    ReviewFinding,
    ReviewRequest,
)
from casewright_core.review.suggestions import permitted

_MOST_FINDINGS = 20
_QUOTED = 500


class _Answer(BaseModel):
    findings: list[Any]


class _Given(BaseModel):
    guideline: str
    element: str
    rationale: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)
    ]
    operations: list[Any] | None = None


def invalid_answer(cause: str) -> Failure:
    return Failure(
        kind="invalid-answer",
        detail=f"The answer {cause}.",
        next_action="Review again. If it recurs, use a model that supports JSON schemas.",
    )


def failed(request: ReviewRequest, failure: Failure) -> Outcome:
    where = request.model_dump(include={"element", "review_pass"})
    return Outcome(failures=[FailedRequest(**dict(failure), **where)])


def validate_answer(request: ReviewRequest, answer: str) -> Outcome:
    try:
        given = _Answer.model_validate_json(answer).findings
    except ValidationError as error:
        return failed(request, invalid_answer(f"is not a list of findings ({explain(error)})"))
    outcome = Outcome()
    for each in given[:_MOST_FINDINGS]:
        try:
            _take(request, _Given.model_validate(each), outcome)
        except ValidationError as error:
            outcome.dropped.append(_dropped(request, f"It is malformed: {explain(error)}.", each))
    if rest := given[_MOST_FINDINGS:]:
        reason = f"An answer has at most {_MOST_FINDINGS} findings; this had {len(rest):,} more."
        outcome.dropped.append(_dropped(request, reason, rest))
    return outcome


def _take(request: ReviewRequest, given: _Given, outcome: Outcome) -> None:
    if given.guideline not in CATALOGUE:
        reason = f"There is no guideline {given.guideline[:40]!r}."
    elif given.element not in request.shown:
        reason = f"The request did not show an element {given.element[:80]!r}."
    else:
        finding = ReviewFinding(
            id="ai-" + digest(given.model_dump_json().encode())[-16:],
            guideline=given.guideline,
            elements=[given.element],
            message=given.rationale,
            review_pass=request.review_pass,
        )
        try:
            finding.operations = permitted(given.operations or [], request.shown)
        except Refusal as refusal:
            outcome.dropped.append(suggestion_dropped(finding, refusal.detail, given.operations))
        outcome.findings.append(finding)
        return
    outcome.dropped.append(_dropped(request, reason, given.model_dump()))


def suggestion_dropped(finding: ReviewFinding, reason: str, operations: Any) -> Dropped:
    return Dropped(
        what="suggestion",
        element=finding.elements[0],
        review_pass=finding.review_pass,
        reason=reason,
        finding_id=finding.id,
        given=_quoted(operations),
    )


def _dropped(request: ReviewRequest, reason: str, given: Any) -> Dropped:
    where = request.model_dump(include={"element", "review_pass"})
    return Dropped(what="finding", reason=reason, given=_quoted(given), **where)


def _quoted(given: Any) -> str:
    return json.dumps(given, ensure_ascii=False)[:_QUOTED]


def merge_outcomes(outcomes: Iterable[Outcome]) -> Outcome:
    """A finding that several requests gave word for word counts once."""
    whole, findings = Outcome(), dict[str, ReviewFinding]()
    for outcome in outcomes:
        for finding in outcome.findings:
            if finding.id not in findings or finding.operations:
                findings[finding.id] = finding
        whole.dropped += outcome.dropped
        whole.failures += outcome.failures
    whole.findings = list(findings.values())
    return whole
