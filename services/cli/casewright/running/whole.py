"""The whole product, either way: checked, started, announced and kept running."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import httpx2

from casewright.commands import printable
from casewright.running.children import supervised
from casewright.running.data import sole_use
from casewright.running.edges import bind
from casewright.running.in_process import embedded
from casewright.running.lifetime import for_ever, run_until_signalled
from casewright.running.services import LOOPBACK, SERVICES, Given, Service, named
from casewright_core.refusal import Refusal
from casewright_wire import logs
from casewright_wire.settings import Settings, load

if TYPE_CHECKING:
    from casewright.demo.welcome import Demo


@dataclass(frozen=True)
class Addresses:
    """Where this machine reaches the server."""

    web: str
    mcp: str


def serve(data: Path, given: Given, *, demo: bool) -> None:
    _refuse_half_hosted(given)
    logs.configure("serve", load(Settings, nats=given.get("nats")))
    web: Any = named("web").settings(given)
    if given["port"] == given["mcp_port"]:
        detail = f"The web and MCP ports are both {web.port}."
        raise Refusal("invalid-request", detail, "Give --port and --mcp-port different numbers.")
    host = LOOPBACK.get(web.host, web.host)
    origin = f"http://[{host}]" if ":" in host else f"http://{host}"
    addresses = Addresses(f"{origin}:{web.port}", f"{origin}:{given['mcp_port']}/mcp")
    public_mcp = web.mcp_url if "mcp_url" in web.model_fields_set else addresses.mcp
    given = {**given, "data": data, "mcp_url": public_mcp}

    settings: dict[Service, Any] = {service: service.settings(given) for service in SERVICES}
    with sole_use(data):
        # Before the first start makes a password that is shown only once.
        for service in SERVICES:
            if service.port_field:
                bind(service, settings[service]).close()
        example = None
        if demo:
            from casewright.demo.welcome import Demo

            example = Demo(settings[named("model-owner")])
        run_until_signalled(_run(given, addresses, example))


def _refuse_half_hosted(given: Given) -> None:
    for one, other in (("nats", "redis"), ("redis", "nats")):
        if one in given and other not in given:
            raise Refusal(
                "invalid-request",
                f"--{one} needs --{other} too.",
                "Give both to run each service as its own process, or neither to run embedded.",
            )


async def _run(given: Given, addresses: Addresses, demo: "Demo | None") -> None:
    ready = asyncio.Event()
    async with supervised(given, ready) if "nats" in given else embedded(given):
        await _until_ready(addresses)
        ready.set()
        lines = [f"Casewright is ready at {addresses.web}", f"Agents connect to {given['mcp_url']}"]
        if demo:
            lines += ["", await demo.welcome(addresses.web, addresses.mcp, str(given["mcp_url"]))]
        print(printable("\n".join(lines)), flush=True)
        await for_ever()


async def _until_ready(addresses: Addresses) -> None:
    # Plain HTTP to ourselves: no proxy applies, and there are no certificates to load.
    async with httpx2.AsyncClient(trust_env=False, verify=False) as http:
        for edge in (addresses.web, addresses.mcp.removesuffix("/mcp")):
            while True:
                with suppress(httpx2.TransportError):
                    if (await http.get(f"{edge}/readyz")).is_success:
                        break
                await asyncio.sleep(0.1)
