"""Answering questions about a case's argument, in the view that the caller may see."""

from typing import TypedDict

from sqlalchemy import Connection

from casewright_core.queries import questions
from casewright_core.queries.answers import Contribution, DraftError
from casewright_core.queries.views import View
from casewright_core.refusal import Refusal
from casewright_owner.drafts import provenance
from casewright_owner.drafts.authorship import find_group, require_sight_of_groups
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_owner.waivers import store as waivers
from casewright_wire.bus import R
from casewright_wire.messages.cases import Answered, GetProvenance, Provenance, ReadCase
from casewright_wire.messages.snapshots import Ask, InView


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
        await SnapshotSource.of(owner, case).send(
            Ask(question=cheapest, view="working", now=owner.clock())
        )
    except Refusal as refusal:
        return draft_error_in(refusal)
    return None


def view_for(admitted: Admitted, asked: View | None) -> View:
    if asked == "presentation" and admitted.caller.kind == "agent":
        raise Refusal("invalid-request", "The views are working and accepted.")
    if admitted.is_at_least("viewer"):
        return asked or "working"
    if asked not in (None, "accepted"):
        raise Refusal("forbidden", "An assessor sees accepted content only.", "Read that view.")
    return "accepted"


class ViewRead(TypedDict):
    """The fields of an Answer that say what was read."""

    view: View
    working_revision: int
    draft_error: DraftError | None


async def in_view(
    source: SnapshotSource, by: Admitted, asked: View | None, request: InView[R]
) -> tuple[R, ViewRead]:
    """Gives the accepted view instead if the stored draft cannot be applied."""
    request.view, error = view_for(by, asked), None
    try:
        reply = await source.send(request)
    except Refusal as refusal:
        request.view, error = "accepted", draft_error_in(refusal)
        reply = await source.send(request)
    return reply, ViewRead(view=request.view, working_revision=by.case.revision, draft_error=error)


def _provenance(db: Connection, by: Admitted, id: str, view: View) -> list[Contribution]:
    found = provenance.of(db, by.case.id, id, with_draft=view != "accepted")
    if by.is_at_least("viewer"):
        return found
    # A group may have gone through wordings that no version ever held.
    return [each.model_copy(update={"before": None, "after": None}) for each in found]


@handles(ReadCase)
async def read_case(work: Work, call: ReadCase) -> Answered:
    question = call.question
    ask = Ask(question=question, language=call.language, now=work.owner.clock())

    def load(db: Connection, by: Admitted) -> tuple[Admitted, list[Contribution] | None]:
        if isinstance(question, questions.ListFindings | questions.GetLink):
            ask.waivers = waivers.active(db, by.case.id)
        elif isinstance(question, questions.GetElement):
            ask.waivers = waivers.active(db, by.case.id, element=question.id)
        elif isinstance(question, questions.OfGroup) and question.group_id:
            require_sight_of_groups(by, "`group_id`")
            find_group(db, by, question.group_id)
        if not isinstance(question, questions.GetElement | questions.GetLink):
            return by, None
        return by, _provenance(db, by, question.id, view_for(by, call.view))

    by, contributions = await work.read(load)
    answered, read = await in_view(SnapshotSource.of(work.owner, by.case), by, call.view, ask)
    answered.answer |= read
    if contributions is not None:
        shown = (each for each in contributions if each.version or not read["draft_error"])
        answered.answer["provenance"] = list(shown)
    return answered


@handles(GetProvenance)
async def get_provenance(work: Work, call: GetProvenance) -> Provenance:
    def load(db: Connection, admitted: Admitted) -> Provenance:
        case, view = admitted.case, view_for(admitted, call.view)
        found = _provenance(db, admitted, call.id, view)
        return Provenance(**call.page(found), view=view, working_revision=case.revision)

    return await work.read(load)
