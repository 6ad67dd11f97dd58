"""Wires the materializer to the bus."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, closing
from functools import partial
from typing import Any

from pydantic import BaseModel

from casewright_core.queries.answering import answer
from casewright_core.queries.questions import Question
from casewright_materializer import registers, reporting, reviewing, staging, versions
from casewright_materializer.assessment import compare_grounds, survey, take_grounds
from casewright_materializer.bulk import in_bulk
from casewright_materializer.evidence import find_naming, judge_files, read_tests
from casewright_materializer.impact import assess_claims, judge
from casewright_materializer.library import Library
from casewright_materializer.proposing import propose
from casewright_materializer.recent import Recent
from casewright_materializer.settings import Settings
from casewright_materializer.shared import SharedCache
from casewright_materializer.workers import Workers
from casewright_wire.bus import Bus, Request
from casewright_wire.messages import assessment, cards, evidence, quotes, reports, runs, waivers
from casewright_wire.messages import registers as tables
from casewright_wire.messages import snapshots as messages
from casewright_wire.messages.cases import Answered
from casewright_wire.messages.health import answer_pings

_SMALL_CASE = 2_000


async def _ask(library: Library, request: messages.Ask) -> Answered:
    find = library.accepted if request.view == "accepted" else library.working
    question: Question[Any] = request.question
    snapshot = await find(request.address)
    circumstances = library.circumstances(request.address, snapshot, request.now)

    def work() -> Answered:
        found = answer(
            snapshot, question, request.view, request.language, request.waivers, circumstances
        )
        return Answered(answer=found.model_dump())

    # Most questions can cost as much as the case or its draft holds.
    accepted = snapshot.accepted.argument
    size = len(accepted.elements) + len(accepted.annexes) + len(snapshot.ledger.touched)
    return work() if size < _SMALL_CASE else await in_bulk(work)


_HANDLERS: dict[type[Request[Any]], Callable[[Library, Any], Awaitable[BaseModel]]] = {
    messages.Ask: _ask,
    messages.Assess: assess_claims,
    messages.Judge: judge,
    messages.Append: staging.append,
    messages.CheckScope: staging.check_scope,
    messages.AppendFile: staging.append_file,
    messages.AppendLegacy: staging.append_legacy,
    messages.Rebase: staging.rebase,
    messages.Revise: staging.revise,
    messages.OpenFiles: versions.open_files,
    messages.Propose: propose,
    messages.Compare: versions.compare_versions,
    messages.WriteText: versions.write_text,
    messages.Draw: versions.draw,
    messages.Standardise: versions.standardise,
    tables.AppendInstances: registers.append_instances,
    tables.AppendRegister: registers.append_register,
    tables.ExamineTable: registers.examine_table,
    tables.TabulateCoverage: registers.tabulate_coverage,
    tables.TakePattern: registers.take_pattern,
    runs.TakeExcerpts: reviewing.take_excerpts,
    runs.AppendSuggestions: reviewing.append_suggestions,
    assessment.Survey: survey,
    assessment.TakeGrounds: take_grounds,
    assessment.CompareGrounds: compare_grounds,
    cards.TakeEffect: reviewing.take_effect,
    evidence.FindNaming: find_naming,
    evidence.JudgeFiles: judge_files,
    evidence.ReadTests: read_tests,
    quotes.TakeQuotes: reporting.take_quotes,
    reports.NameFiles: reporting.name_files,
    reports.PrintReport: reporting.print_report,
    reports.TakeRegister: reporting.take_register,
    reports.TabulateRegister: reporting.tabulate_register,
    waivers.ExamineFinding: reviewing.examine_finding,
    waivers.SiftWaivers: reviewing.sift_waivers,
}


@asynccontextmanager
async def running(bus: Bus, settings: Settings) -> AsyncIterator[None]:
    with closing(Workers(settings.workers)) as workers:
        async with aclosing(SharedCache(settings)) as shared:
            library = Library(Recent(settings.cache_elements), shared, workers)
            for kind, handler in _HANDLERS.items():
                await bus.serve(kind, partial(handler, library))
            await answer_pings(bus, "materializer", workers.check)
            yield
