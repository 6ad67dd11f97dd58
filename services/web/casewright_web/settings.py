"""Where the web service listens, and what it tells people about its neighbours."""

from pathlib import Path

from pydantic import Field

from casewright_wire.guidelines import GuidelineSettings


class Settings(GuidelineSettings):
    host: str = "127.0.0.1"
    port: int = Field(8080, ge=0, le=65_535)
    # The address that MCP clients are told to use.
    mcp_url: str = "http://127.0.0.1:8081/mcp"
    # The built browser app.
    workbench: Path = Path(__file__).parent / "static"
