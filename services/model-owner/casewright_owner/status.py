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
from casewright_owner.access import Admitted
from casewright_owner.moments import Moment, moment_of
from casewright_owner.owner import Ground, Owner
from casewright_owner.reading import in_view
from casewright_owner.store import statuses
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.database import Raced
from casewright_wire.messages.impact import GetStatus
from casewright_wire.messages.snapshots import Ask, Judge

# How long a list waits for statuses that are not at hand, and how many it asks for at once.
_PATIENCE_SECONDS, _AT_ONCE = 5, 4


async def get_status(owner: Owner, call: GetStatus) -> CaseStatus:
    is_of_version = bool(call.version or call.at_baseline)

    def load(db: Connection, by: Admitted) -> tuple[Admitted, Moment, Ground]:
        moment = moment_of(db, by.case, call, owner.clock())
        return by, moment, moment.ground(db) if is_of_version else Ground.of(by.case)

    by, moment, ground = await owner.read(call, load)
    if is_of_version and call.view not in (None, "accepted"):
        raise Refusal(
            "invalid-request", "A version has only the accepted view.", "Leave out `view`."
        )
    question = questions.GetStatus(**call.model_dump(include={"element", "limit", "cursor"}))
    asked = {"question": question, "language": call.language, "now": moment.at}
    view = "accepted" if is_of_version else call.view
    answered, read = await in_view(owner, by, view, Ask, ground, **asked)
    return CaseStatus.model_validate(answered.answer | read | {"accepted_version": moment.version})


async def statuses_of(owner: Owner, cases: Sequence[CaseRow]) -> dict[str, Status | None]:
    """Of each accepted case. Cases can be listed without the materializer, so it may be None."""
    now, turns = owner.clock(), asyncio.Semaphore(_AT_ONCE)
    found = await owner.database.read(
        lambda db: {case.id: statuses.kept(db, case, written(now)) for case in cases}
    )

    async def judge(case: CaseRow) -> None:
        async with turns:
            with suppress(Refusal, Raced):
                judgement = await owner.materialize(Ground.of_accepted(case), Judge, now=now)
                found[case.id] = judgement.status
                await owner.database.write(
                    lambda db: statuses.keep(db, case, written(now), judgement), case.id
                )

    if unknown := [case for case in cases if found[case.id] is None]:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(judge, unknown)), _PATIENCE_SECONDS)
    return found
