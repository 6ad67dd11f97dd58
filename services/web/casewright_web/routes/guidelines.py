"""The catalogue of guidelines."""

from collections.abc import Mapping

from casewright_core.argument.records import Role
from casewright_core.guidelines import CREDIT, Guideline
from casewright_core.queries.paging import Page, Paged
from casewright_core.refusal import Refusal
from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body
from casewright_wire.messages.accounts import Identify


class GuidelineQuery(Paged):
    role: Role | None = None


class Guidelines(Page[Guideline]):
    credit: str = CREDIT


class CreditedGuideline(Guideline):
    credit: str = CREDIT


def add(api: Api, catalogue: Mapping[str, Guideline]) -> None:
    @api.route("GET /guidelines", "List the guidelines", takes=GuidelineQuery, gives=Guidelines)
    async def list_guidelines(incoming: Incoming[GuidelineQuery]) -> Guidelines:
        await api.bus.call(incoming.message(Identify))
        query = incoming.given
        chosen = [each for each in catalogue.values() if query.role in (None, *each.roles)]
        return Guidelines(**query.page(chosen))

    @api.route("GET /guidelines/{guideline_id}", "Read a guideline", gives=CreditedGuideline)
    async def get_guideline(incoming: Incoming[Body]) -> CreditedGuideline:
        await api.bus.call(incoming.message(Identify))
        id = incoming.request.path_params["guideline_id"]
        if id not in catalogue:
            raise Refusal("not-found", f"There is no guideline {id[:40]!r}; ids look like CL.1.")
        return CreditedGuideline(**dict(catalogue[id]))
