"""What a tool is, and the two ways to make one out of a message."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal

from mcp import types
from pydantic import BaseModel, ValidationError

from casewright_core.queries.questions import Question
from casewright_core.refusal import Refusal, explain
from casewright_mcp.caller import Caller
from casewright_mcp.tools.arguments import InPart, InView, OfCase, arguments, input_schema
from casewright_mcp.truncation import JsonObject, truncate, truncate_part
from casewright_wire.messages.calls import Call, CaseCall
from casewright_wire.messages.cases import ReadCase

# "adds" loses nothing that was there. "overwrites" may reword or remove something in the draft.
Effect = Literal["reads", "adds", "overwrites"]

_WHERE_THE_REST_IS = (
    "The change was made in full. describe_change_group lists its operations with the id that "
    "each created, get_findings the findings, and get_draft_status the groups."
)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    # The request that does its work.
    request: type[Call[Any]]
    run: Callable[[Caller, JsonObject], Awaitable[JsonObject]]
    effect: Effect = "reads"
    # The list in its result that `limit` and `cursor` page through.
    pages: str = "items"

    def listing(self) -> types.Tool:
        # The owner knows a repeat of such a call even without a key, and changes nothing.
        repeatable = "idempotency_key" in self.arguments.model_fields
        hints = types.ToolAnnotations(
            read_only_hint=self.effect == "reads",
            # The protocol gives these two no meaning for a read.
            destructive_hint=None if self.effect == "reads" else self.effect == "overwrites",
            idempotent_hint=None if self.effect == "reads" else repeatable,
            open_world_hint=False,
        )
        return types.Tool(
            name=self.name,
            description=self.description,
            input_schema=input_schema(
                self.arguments, explains_operations=self.name == "stage_operations"
            ),
            annotations=hints,
            # The owner asks for consent on exactly these requests.
            meta={"returns_case_content": issubclass(self.request, CaseCall)},
        )

    async def call(self, caller: Caller, sent: JsonObject | None) -> JsonObject:
        given = self._parse(sent or {})
        part = given.pop("part", None)
        document = await self.run(caller, given)
        if self.effect != "reads":
            return truncate(document, _WHERE_THE_REST_IS)
        if part:
            return truncate_part(document, part)
        if "cursor" in given:
            return truncate(document, pages=self.pages, offset=int(given["cursor"] or 0))
        return truncate(document)

    def _parse(self, sent: JsonObject) -> JsonObject:
        fields = {f.alias or name: f for name, f in self.arguments.model_fields.items()}
        # Some models send null or "" for every argument that they have no use for.
        optional = {name for name, field in fields.items() if not field.is_required()}
        stated = {k: v for k, v in sent.items() if k not in optional or v not in (None, "", [])}
        try:
            return dict(self.arguments.model_validate(stated))
        except ValidationError as error:
            action = f"Correct the arguments and call again. {self.name} takes {', '.join(fields)}."
            raise Refusal("invalid-request", explain(error), action) from error


def sending(
    name: str,
    request: type[Call[Any]],
    description: str,
    effect: Effect = "reads",
    omit: Collection[str] = (),
    overrides: Collection[type[BaseModel]] = (),
) -> Tool:
    """A tool whose arguments are the request's fields and whose result is its reply."""

    async def run(caller: Caller, given: JsonObject) -> JsonObject:
        reply: BaseModel = await caller.send(request, **given)
        return reply.model_dump(mode="json")

    taken = arguments(request, *overrides, *([InPart] if effect == "reads" else []), omit=omit)
    return Tool(name, description, taken, request, run, effect)


async def ask(caller: Caller, question: Question[Any], **where: Any) -> JsonObject:
    answered = await caller.send(ReadCase, question=question, **where)
    answer: JsonObject = answered.model_dump(mode="json")["answer"]
    return answer


def asking(
    name: str, question: type[Question[Any]], description: str, *overrides: type[BaseModel]
) -> Tool:
    """A tool that puts a question to a case. An override's `element_id` is the question's `id`."""

    async def run(caller: Caller, given: JsonObject) -> JsonObject:
        asked = question.model_validate({"id": given.get("element_id"), **given})
        where = {key: given[key] for key in ("case_id", "view", "language")}
        return await ask(caller, asked, **where)

    taken = arguments(OfCase, question, *overrides, InView, InPart, omit=["id"])
    return Tool(name, description, taken, ReadCase, run)
