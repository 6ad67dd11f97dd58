"""How the gateway is configured."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from pydantic_settings import NoDecode

from casewright_wire.guidelines import GuidelineSettings
from casewright_wire.issuer import IssuerSettings

HostName = Annotated[str, Field(pattern=r"^([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]+)?$")]


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Settings(GuidelineSettings, IssuerSettings):
    host: str = "127.0.0.1"
    mcp_port: int = 8081
    # The names that clients reach the gateway by, besides loopback and `host`.
    mcp_hosts: Annotated[list[HostName], NoDecode, BeforeValidator(_split)] = []
