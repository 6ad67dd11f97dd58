"""The status and the suspect claims of an accepted snapshot."""

from casewright_core.impact import assess
from casewright_core.queries.lens import Lens
from casewright_materializer.bulk import in_bulk
from casewright_materializer.library import Library
from casewright_wire.messages.snapshots import Assess, Assessment, Judge, Judgement


async def assess_claims(library: Library, request: Assess) -> Assessment:
    accepted = await library.accepted(request.address)

    def work() -> Assessment:
        found = assess(
            accepted.argument, request.now, request.memory.raised, request.memory.cleared
        )
        if request.elements is not None:
            named = set(request.elements)
            found = [each for each in found if each.id in named]
        page = found[request.offset :][: request.limit]
        keys = {} if request.elements is None else {each.id: each.keys for each in page}
        shown = [each.suspect() for each in page]
        return Assessment(suspects=shown, total=len(found), keys=keys)

    return await in_bulk(work)


async def judge(library: Library, request: Judge) -> Judgement:
    accepted = await library.accepted(request.address)
    circumstances = library.circumstances(request.address, accepted, request.now)

    def work() -> Judgement:
        summary = Lens(accepted, "accepted", None, (), circumstances).summary()
        return Judgement(status=summary.status, until=summary.statuses.until)

    return await in_bulk(work)
