"""The suspect claims of the accepted snapshot."""

from casewright_core.impact import assess
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_wire.messages.snapshots import Assess, Assessment


async def assess_claims(library: Library, request: Assess) -> Assessment:
    accepted = await library.accepted(request.basis)

    def work() -> Assessment:
        found = assess(accepted.argument, request.now, request.raised, request.cleared)
        keys = {}
        if request.elements is not None:
            named = set(request.elements)
            found = [each for each in found if each.id in named]
            keys = {each.id: each.keys for each in found}
        shown = [each.suspect() for each in found[request.offset :][: request.limit]]
        return Assessment(suspects=shown, total=len(found), keys=keys)

    return await in_bulk(work)
