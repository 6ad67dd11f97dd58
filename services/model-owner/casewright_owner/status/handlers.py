"""Whether a case holds: in full for one case, and in a word for each of a list."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from casewright_core.queries import questions
from casewright_core.queries.answers import CaseStatus
from casewright_core.refusal import Refusal
from casewright_core.status.values import Status
from casewright_core.timestamps import written
from casewright_owner.cases.moments import Moment, moment_of
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.reading import in_view
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_owner.status import store as statuses
from casewright_wire.messages.impact import GetStatus
from casewright_wire.messages.snapshots import Ask, Judge

# How long a list waits for statuses that are not at hand, and how many it asks for at once.
_PATIENCE_SECONDS, _AT_ONCE = 5, 4


@handles(GetStatus)
async def get_status(work: Work, call: GetStatus) -> CaseStatus:
    is_of_version = bool(call.version or call.at_baseline)

    def load(db: Connection, by: Admitted) -> tuple[Admitted, Moment, SnapshotSource]:
        moment = moment_of(db, by.case, call, work.owner.clock())
        return (
            by,
            moment,
            moment.source(work.owner, db)
            if is_of_version
            else SnapshotSource.of(work.owner, by.case),
        )

    by, moment, source = await work.read(load)
    if is_of_version and call.view not in (None, "accepted"):
        raise Refusal(
            "invalid-request", "A version has only the accepted view.", "Leave out `view`."
        )
    question = questions.GetStatus(**call.model_dump(include={"element", "limit", "cursor"}))
    ask = Ask(question=question, language=call.language, now=moment.at)
    answered, read = await in_view(source, by, "accepted" if is_of_version else call.view, ask)
    return CaseStatus.model_validate(answered.answer | {**read, "accepted_version": moment.version})


async def statuses_of(owner: Owner, cases: Sequence[CaseRow]) -> dict[str, Status | None]:
    """Of each accepted case. Cases can be listed without the materializer, so it may be None."""
    now, turns = owner.clock(), asyncio.Semaphore(_AT_ONCE)
    found = await owner.database.read(
        lambda db: {case.id: statuses.kept(db, case, written(now)) for case in cases}
    )

    async def judge(case: CaseRow) -> None:
        async with turns:
            with suppress(Refusal, Raced):
                judgement = await SnapshotSource.of_accepted(owner, case).send(Judge(now=now))
                found[case.id] = judgement.status
                await owner.database.write(
                    lambda db: statuses.keep(db, case, written(now), judgement), case.id
                )

    if unknown := [case for case in cases if found[case.id] is None]:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(judge, unknown)), _PATIENCE_SECONDS)
    return found
