"""Reading a case, its draft and its history."""

from typing import Any, get_args

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.drafts.groups import ACTIVE, State, dependents, operations_of
from casewright_core.queries import questions
from casewright_core.queries.answers import Contribution, DraftError
from casewright_core.queries.paging import Page
from casewright_core.queries.views import Comparison, View
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted, find_group, is_author, require_sight_of_groups
from casewright_owner.owner import Ground, Owner
from casewright_owner.store import cases, groups, logs, provenance, waivers
from casewright_owner.store.cases import CaseRow
from casewright_wire.bus import R
from casewright_wire.messages import approvals, commits, drafts
from casewright_wire.messages.cases import Answered, GetProvenance, Provenance, ReadCase
from casewright_wire.messages.snapshots import Ask, Compare, OnSnapshot


def draft_error_in(refusal: Refusal) -> DraftError:
    """The error of a stored draft that cannot be applied. Any other refusal is raised again."""
    if not refusal.facts.get("broken"):
        raise refusal
    return DraftError(group_id=refusal.facts["conflicts"][0]["group_id"], detail=refusal.detail)


async def draft_error(owner: Owner, case: CaseRow) -> DraftError | None:
    cheapest = questions.ListTerms(limit=1)
    if case.working_key == case.accepted_key:
        return None
    try:
        await owner.materialize(
            Ground.of(case), Ask, question=cheapest, view="working", now=owner.clock()
        )
    except Refusal as refusal:
        return draft_error_in(refusal)
    return None


def _view(admitted: Admitted, asked: View | None) -> View:
    if asked == "presentation" and admitted.caller.kind == "agent":
        raise Refusal("invalid-request", "The views are working and accepted.")
    if admitted.is_at_least("viewer"):
        return asked or "working"
    if asked not in (None, "accepted"):
        raise Refusal("forbidden", "An assessor sees accepted content only.", "Read that view.")
    return "accepted"


async def in_view(
    owner: Owner,
    by: Admitted,
    asked: View | None,
    kind: type[OnSnapshot[R]],
    ground: Ground | None = None,
    /,
    **fields: Any,
) -> tuple[R, dict[str, Any]]:
    """The materializer's reply for a view, and the fields of an Answer that say what was read."""
    ground, view, error = ground or Ground.of(by.case), _view(by, asked), None
    try:
        reply = await owner.materialize(ground, kind, view=view, **fields)
    except Refusal as refusal:
        view, error = "accepted", draft_error_in(refusal)
        reply = await owner.materialize(ground, kind, view=view, **fields)
    return reply, {"view": view, "working_revision": by.case.revision, "draft_error": error}


def _provenance(db: Connection, by: Admitted, id: str, view: View) -> list[Contribution]:
    found = provenance.of(db, by.case.id, id, with_draft=view != "accepted")
    if by.is_at_least("viewer"):
        return found
    # A group may have gone through wordings that no version ever held.
    return [each.model_copy(update={"before": None, "after": None}) for each in found]


async def read_case(owner: Owner, call: ReadCase) -> Answered:
    question = call.question
    asked: dict[str, Any] = {"question": question, "language": call.language, "now": owner.clock()}

    def load(db: Connection, by: Admitted) -> tuple[Admitted, list[Contribution] | None]:
        if isinstance(question, questions.ListFindings | questions.GetLink):
            asked["waivers"] = waivers.active(db, by.case.id)
        elif isinstance(question, questions.GetElement):
            asked["waivers"] = waivers.active(db, by.case.id, element=question.id)
        elif isinstance(question, questions.ListChanges) and question.group_id:
            require_sight_of_groups(by, "`group_id`")
            find_group(db, by, question.group_id)
        if not isinstance(question, questions.GetElement | questions.GetLink):
            return by, None
        return by, _provenance(db, by, question.id, _view(by, call.view))

    by, contributions = await owner.read(call, load)
    answered, read = await in_view(owner, by, call.view, Ask, **asked)
    answered.answer |= read
    if contributions is not None:
        shown = (each for each in contributions if each.version or not read["draft_error"])
        answered.answer["provenance"] = list(shown)
    return answered


async def get_provenance(owner: Owner, call: GetProvenance) -> Provenance:
    def work(db: Connection, admitted: Admitted) -> Provenance:
        case, view = admitted.case, _view(admitted, call.view)
        found = _provenance(db, admitted, call.id, view)
        return Provenance(**call.page(found), view=view, working_revision=case.revision)

    return await owner.read(call, work)


async def get_draft(owner: Owner, call: drafts.GetDraft) -> drafts.Draft:
    states: tuple[State, ...] = get_args(State) if call.closed else (*ACTIVE, "needs_attention")
    by, held = await owner.read(call, lambda db, by: (by, groups.in_states(db, by.case.id, states)))
    case = by.case
    return drafts.Draft(
        view="working",
        working_revision=case.revision,
        accepted_version=case.accepted_version,
        groups=[group for group in held.values() if not call.mine or is_author(by.caller, group)],
        draft_error=await draft_error(owner, case),
    )


async def describe_group(owner: Owner, call: drafts.DescribeGroup) -> drafts.GroupDetail:
    def work(db: Connection, admitted: Admitted) -> drafts.GroupDetail:
        group = find_group(db, admitted, call.group_id)
        batches = (stored.batch for stored in groups.batches_of(db, [group.id]))
        return drafts.GroupDetail(
            **group.model_dump(),
            **call.page(operations_of(group.id, batches)),
            dependents=dependents(group.id, groups.in_states(db, group.case_id, ACTIVE)),
            view="working",
            working_revision=admitted.case.revision,
        )

    return await owner.read(call, work)


async def list_events(owner: Owner, call: drafts.ListEvents) -> drafts.DraftEvents:
    def work(db: Connection, admitted: Admitted) -> drafts.DraftEvents:
        case, view = admitted.case, _view(admitted, None)
        only = "accepted" if view == "accepted" else None
        page = logs.events_after(db, case.id, call.after_revision, call.offset, call.limit, only)
        return drafts.DraftEvents(
            **call.page_of(*page),
            view=view,
            working_revision=case.revision,
            accepted_version=case.accepted_version,
        )

    return await owner.read(call, work)


async def list_history(owner: Owner, call: approvals.ListHistory) -> Page[AuditEntry]:
    page = await owner.read(
        call, lambda db, by: logs.audit_entries(db, by.case.id, call.offset, call.limit)
    )
    return Page[AuditEntry](**call.page_of(*page))


async def compare_versions(owner: Owner, call: approvals.CompareVersions) -> Comparison:
    old, new = call.from_version, call.to_version
    documents = await owner.read(
        call, lambda db, by: (cases.document(db, by.case, old), cases.document(db, by.case, new))
    )
    return await owner.bus.call(Compare(from_version=old, to_version=new, documents=documents))


async def get_trail(owner: Owner, call: commits.GetTrail) -> commits.Trail:
    def work(db: Connection, admitted: Admitted) -> commits.Trail:
        case = admitted.case
        versions = [cases.document(db, case, n) for n in range(1, case.accepted_version + 1)]
        entries, _ = logs.audit_entries(db, case.id)
        return commits.Trail(name=case.name, entries=entries, versions=versions)

    return await owner.read(call, work)
