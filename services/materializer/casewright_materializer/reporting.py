"""The work on snapshots and documents behind comments, the evidence register and the report."""

from casewright_core.discussion import is_settled, quote_of
from casewright_core.queries.lens import Lens
from casewright_core.report import register
from casewright_core.report.spreadsheet import as_csv
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_materializer.bulk import in_bulk
from casewright_materializer.documents import argument_in
from casewright_materializer.library import Library
from casewright_materializer.workers import LARGE
from casewright_wire.messages import quotes, reports
from casewright_wire.messages.files import Download


async def take_quotes(library: Library, request: quotes.TakeQuotes) -> quotes.Quotes:
    find = library.accepted if request.view == "accepted" else library.working
    snapshot = await find(request.address)
    quoted = {
        id: quotes.Quoted(
            accepted=quote_of(snapshot.accepted.argument, id, request.language),
            working=quote_of(snapshot.argument, id, request.language),
            settled=is_settled(snapshot, id),
        )
        for id in request.subjects
    }
    return quotes.Quotes(subjects=quoted)


async def take_register(library: Library, request: reports.TakeRegister) -> reports.Register:
    find = library.accepted if request.view == "accepted" else library.working
    asked, now = request.asked, request.now
    snapshot = await find(request.address)
    circumstances = library.circumstances(request.address, snapshot, now)
    lens = Lens(snapshot, request.view, asked.language, (), circumstances)
    page = await in_bulk(
        lambda: asked.page(register.sifted(lens, asked), lambda id: register.entry_of(lens, id))
    )
    return reports.Register(**page, as_of=now)


async def tabulate_register(library: Library, request: reports.TabulateRegister) -> Download:
    return await library.workers.run(request.document.size, _tabulate, request)


def _tabulate(request: reports.TabulateRegister) -> Download:
    snapshot = Snapshot.of(argument_in(request.document))
    circumstances = Circumstances(request.now, request.uncleared)
    lens = Lens(snapshot, "accepted", request.language, (), circumstances)
    content = as_csv(register.whole_register(lens))
    return Download(name=request.name, content=content, media_type="text/csv; charset=utf-8")


async def name_files(library: Library, request: reports.NameFiles) -> reports.NamedFiles:
    argument = (await library.accepted(request.address)).argument

    def work() -> reports.NamedFiles:
        evidence, elements = dict[str, list[str]](), argument.elements.values()
        for element in (each for each in elements if each.evidence):
            assert element.evidence
            evidence.setdefault(element.evidence.digest[:100], []).append(element.id)
        return reports.NamedFiles(
            evidence=evidence,
            solutions=[each.id for each in elements if each.role == "solution" and not each.cites],
            logo=argument.front_matter.logo[:100],
            element_count=len(elements),
        )

    return await in_bulk(work)


async def print_report(library: Library, request: reports.PrintReport) -> reports.Printed:
    # Typesetting takes about as much as reading a file of a hundred times the size.
    return await library.workers.run(max(LARGE, 100 * request.document.size), _print, request)


def _print(request: reports.PrintReport) -> reports.Printed:
    # Only a worker pays for loading the writers.
    from casewright_materializer.printing import job

    return job.print_report(request)
