"""Whether this process is alive, and whether the services behind it answer."""

from typing import Literal

from pydantic import BaseModel

from casewright_core.refusal import Refusal
from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body
from casewright_wire.messages.health import silent

_SERVICES = ("model-owner", "materializer", "apply-gate", "sccg-review", "ai-provider")


class Health(BaseModel):
    status: Literal["ok"] = "ok"


def add(api: Api) -> None:
    @api.route("GET /healthz", "The web service is up", gives=Health, public=True, prefix="")
    async def check_health(_: Incoming[Body]) -> Health:
        return Health()

    @api.route("GET /readyz", "Every service answers", gives=Health, public=True, prefix="")
    async def check_readiness(_: Incoming[Body]) -> Health:
        if missing := await silent(api.bus, _SERVICES):
            detail = f"{', '.join(missing)} did not answer."
            raise Refusal("unavailable", detail, "Try again shortly.", service=missing[0])
        return Health()
