"""Questions about the argument, in any view and language."""

from typing import Any

from pydantic import BaseModel, Field, create_model

from casewright_core.limits import MAX_PAGE
from casewright_core.queries import questions
from casewright_web.api import Api, Incoming, operation_name
from casewright_web.credentials import credential_of
from casewright_web.shapes import shape_of
from casewright_wire.bus import parameter_of
from casewright_wire.messages.cases import ReadCase, read

_QUESTIONS: tuple[tuple[str, type[questions.Question[Any]], str], ...] = (
    ("elements/{id}", questions.GetElement, "Read an element with its surroundings"),
    ("elements", questions.FindElements, "List or search the elements"),
    ("links/{id}", questions.GetLink, "Read a link with its surroundings"),
    ("links", questions.ListLinks, "List the links"),
    ("findings", questions.ListFindings, "List what the checks found"),
    ("overview", questions.GetOverview, "Count what the case holds, and name its roots"),
    ("tree", questions.GetTree, "Read the argument from the top down"),
    ("outline", questions.GetOutline, "Read the argument as indented text"),
    ("diagram", questions.GetDiagram, "Lay out the open part of the argument as GSN"),
    ("modules", questions.ListModules, "List the modules"),
    ("terms", questions.ListTerms, "List the defined terms"),
    ("front-matter", questions.GetFrontMatter, "Read what the report says of the system"),
    ("registers", questions.ListRegisters, "List the registers, with how far each is covered"),
    ("registers/{name}/rows", questions.ListRows, "List a register's rows and their coverage"),
    ("patterns", questions.ListPatterns, "List the patterns, with their parameters"),
    ("placements", questions.SuggestPlacement, "Suggest where a topic belongs"),
    ("draft/changes", questions.ListChanges, "List how working differs from accepted"),
)
_Viewpoint = shape_of(ReadCase, without=["case_id", "question"])
_OfRecord = create_model(
    "_OfRecord",
    __base__=_Viewpoint,
    latest_provenance=(
        int | None,
        Field(None, ge=1, le=MAX_PAGE, description="Only this many of `provenance`, the last."),
    ),
)


def add(api: Api) -> None:
    for path, kind, summary in _QUESTIONS:
        _add_question(api, path, kind, summary)


def _add_question(api: Api, path: str, kind: type[questions.Question[Any]], summary: str) -> None:
    @api.route(
        f"GET /cases/{{case_id}}/{path}",
        summary,
        takes=shape_of(
            kind, without=["ask", "id", "name"], base=_OfRecord if "{id}" in path else _Viewpoint
        ),
        gives=parameter_of(kind),
        name=operation_name(kind),
    )
    async def ask(incoming: Incoming[BaseModel]) -> BaseModel:
        request = incoming.request
        given = dict(incoming.given) | request.path_params
        answer: BaseModel = await read(
            api.bus,
            credential_of(request),
            given["case_id"],
            kind.model_validate(given),
            given["view"],
            given["language"],
        )
        if most := given.get("latest_provenance"):
            return answer.model_copy(update={"provenance": dict(answer)["provenance"][-most:]})
        return answer
