"""The last moment of a review, which only services in the test's own process can be held at."""

import pytest

from casewright_core.review.records import Outcome, ReviewFinding, Scope
from casewright_owner.reviews import suggestions
from casewright_wire.bus import CaseEvent
from casewright_wire.messages import cases, drafts, reviews, runs
from casewright_wire.messages.provider import Provider
from tests.integration.in_process import Services
from tests.integration.writing import ROBOT, reword

PROVIDER = Provider(name="openai", model="none", base_url="http://127.0.0.1")


def answered_run(case):
    """The address of a run that has a suggestion, and has only to finish."""
    case.call(cases.SetConsent, ai_review=True)
    scope = Scope(elements=["G2"])
    shown = {"elements": ["G2"], "includes_draft": False, "draft_groups": [], "requests": []}
    terms = {"preview_digest": "digest", "provider": PROVIDER}
    preview = reviews.Preview(**terms, **shown, working_revision=case.revision(), size=0)
    digest = case.call(runs.Gather, scope=scope).content_digest
    case.call(runs.StorePreview, preview=preview, scope=scope, content_digest=digest)
    id = case.call(runs.OpenRun, **terms, lease_seconds=60).review.id
    found = {"id": "ai-1", "guideline": "CL.4", "elements": ["G2"], "review_pass": "wording"}
    finding = ReviewFinding(**found, message="Vague.", operations=[reword("G2", "It sees legs.")])
    address = {"case_id": case.id, "review_id": id}
    record = runs.RecordOutcome(
        **address, position=0, request="", outcome=Outcome(findings=[finding])
    )
    case.services.run(case.services.bus.call(record))
    return address


@pytest.mark.parametrize("cancelled", [False, True])
def test_only_a_revision_that_was_committed_is_announced(tmp_path, monkeypatch, cancelled):
    with Services(tmp_path) as services:
        case, heard, stage = services.import_case(ROBOT), [], suggestions._stage
        run, before = answered_run(case), case.revision()

        async def stage_then_cancel(*given):
            await stage(*given)
            await services.bus.call(case.message(reviews.CancelReview, review_id=run["review_id"]))

        async def publish(_, payload):
            heard.append(CaseEvent.model_validate_json(payload).number)

        monkeypatch.setattr(services.transport, "publish", publish)
        if cancelled:
            monkeypatch.setattr(suggestions, "_stage", stage_then_cancel)
        services.run(services.bus.call(runs.FinishRun(**run)))
        news = case.call(drafts.FollowEvents, after_revision=before)
        assert max(heard) == news.number
        assert len(news.events) == case.revision() - before == (not cancelled)
