"""Reading the draft's groups."""

from typing import get_args

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE, State, dependents, operations_of
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import find_group, is_author
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.reading import draft_error
from casewright_wire.messages import drafts


@handles(drafts.GetDraft)
async def get_draft(work: Work, call: drafts.GetDraft) -> drafts.Draft:
    states: tuple[State, ...] = get_args(State) if call.closed else (*ACTIVE, "needs_attention")
    by, held = await work.read(lambda db, by: (by, groups.in_states(db, by.case.id, states)))
    case = by.case
    return drafts.Draft(
        view="working",
        working_revision=case.revision,
        accepted_version=case.accepted_version,
        groups=[group for group in held.values() if not call.mine or is_author(by.caller, group)],
        draft_error=await draft_error(work.owner, case),
    )


@handles(drafts.DescribeGroup)
async def describe_group(work: Work, call: drafts.DescribeGroup) -> drafts.GroupDetail:
    def load(db: Connection, admitted: Admitted) -> drafts.GroupDetail:
        group = find_group(db, admitted, call.group_id)
        batches = (stored.batch for stored in groups.batches_of(db, [group.id]))
        return drafts.GroupDetail(
            **group.model_dump(),
            **call.page(operations_of(group.id, batches)),
            dependents=dependents(group.id, groups.in_states(db, group.case_id, ACTIVE)),
            view="working",
            working_revision=admitted.case.revision,
        )

    return await work.read(load)
