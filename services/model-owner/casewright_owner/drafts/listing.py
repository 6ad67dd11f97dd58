"""Reading the draft's groups."""

from typing import get_args

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE, Group, State, dependents, operations_of
from casewright_core.queries.abridging import abridge
from casewright_owner.drafts import group_pages, groups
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


@handles(drafts.ListGroups)
async def list_groups(work: Work, call: drafts.ListGroups) -> drafts.GroupSummaries:
    def load(db: Connection, by: Admitted) -> drafts.GroupSummaries:
        ids = set(call.ids.split(",")) if call.ids else None
        if call.restored_with:
            needed = set(group_pages.restored_with(db, find_group(db, by, call.restored_with)))
            ids = needed if ids is None else ids & needed
        # The cursor is the last group of the page before.
        before = call.cursor and find_group(db, by, call.cursor).id
        found, total = group_pages.newest(db, by.case.id, call.state, ids, before, call.limit + 1)
        return drafts.GroupSummaries(
            items=[_summarized(group) for group in found[: call.limit]],
            next_cursor=found[-2].id if len(found) > call.limit else None,
            total=total,
            view="working",
            working_revision=by.case.revision,
        )

    return await work.read(load)


def _summarized(group: Group) -> drafts.GroupSummary:
    short = abridge(group)
    return drafts.GroupSummary(**dict(short), abridged=short != group)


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
