"""A repeat that arrives while the first attempt is still under way."""

import asyncio

from casewright_owner.kernel.unit_of_work import Work
from casewright_wire.messages import assessment
from tests.integration.notifications.timed import timed_site


def test_both_get_the_one_answer(tmp_path, monkeypatch):
    with timed_site(tmp_path, monkeypatch, "sqlite") as site:
        given = {"credential": site.member("assessor", "assessor"), "case_id": site.case.id}
        verdict = {"element": "G2", "version": 1, "verdict": "accepted", "idempotency_key": "once"}
        commit, both_have_read = Work.commit, asyncio.Barrier(2)

        async def commit_together(*arguments, **options):
            await both_have_read.wait()
            return await commit(*arguments, **options)

        async def twice():
            call = assessment.GiveVerdict(**given, **verdict)
            return await asyncio.gather(site.bus.call(call), site.bus.call(call))

        monkeypatch.setattr(Work, "commit", commit_together)
        first, second = site.run(twice())
        assert first == second
        assert len(site.case.call(assessment.ListVerdicts).items) == 1
