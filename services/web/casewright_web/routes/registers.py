"""Loading registers, and instantiating patterns. Their lists are among the reads."""

from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.responses import Response

from casewright_core.queries.answers import PatternView
from casewright_core.queries.paging import Page, Paged
from casewright_core.queries.patterns import built_in_views
from casewright_core.registers.matrix import MEDIA_TYPE
from casewright_web.api import Api, Incoming
from casewright_web.downloads import attachment
from casewright_web.routes.cases import CASE
from casewright_web.shapes import Body, Files, shape_of
from casewright_wire.messages import registers
from casewright_wire.messages.accounts import Identify
from casewright_wire.messages.calls import IdempotencyKey


class PreviewRegisterRequest(Body, registers.TableChoice):
    file: Annotated[Files, Field(max_length=1)]

    def fields(self) -> dict[str, Any]:
        return dict(self) | {"file": self.file[0]}


class StageRegisterRequest(PreviewRegisterRequest, registers.IntoGroup):
    expected_working_revision: Annotated[int, Field(ge=0, lt=2**53)]
    idempotency_key: IdempotencyKey | None = None


def add(api: Api) -> None:
    api.relay(
        f"POST {CASE}/draft/instantiate", registers.Instantiate, "Stage a pattern's instances"
    )

    @api.route(
        f"POST {CASE}/draft/registers",
        "Stage the rows in which a file differs from a register",
        form=StageRegisterRequest,
        gives=registers.RegisterStaged,
    )
    async def stage_register(incoming: Incoming[StageRegisterRequest]) -> BaseModel:
        return await api.bus.call(
            incoming.message(registers.StageRegister, **incoming.given.fields())
        )

    @api.route(
        f"POST {CASE}/draft/registers/preview",
        "Say how a file would be read as a register",
        form=PreviewRegisterRequest,
        gives=registers.RegisterPreview,
    )
    async def preview_register(incoming: Incoming[PreviewRegisterRequest]) -> BaseModel:
        return await api.bus.call(
            incoming.message(registers.PreviewRegister, **incoming.given.fields())
        )

    @api.route(
        f"GET {CASE}/registers/{{name}}/matrix",
        "Download a register's coverage as XLSX",
        takes=shape_of(registers.ExportMatrix, without=["case_id", "name"]),
        gives=MEDIA_TYPE,
    )
    async def export_matrix(incoming: Incoming[BaseModel]) -> Response:
        return attachment(
            await api.bus.call(incoming.message(registers.ExportMatrix, **dict(incoming.given)))
        )

    @api.route(
        "GET /patterns",
        "List the built-in patterns",
        takes=shape_of(Paged),
        gives=Page[PatternView],
    )
    async def list_built_in_patterns(incoming: Incoming[BaseModel]) -> BaseModel:
        await api.bus.call(incoming.message(Identify))
        return Page[PatternView](**Paged(**dict(incoming.given)).page(built_in_views()))
