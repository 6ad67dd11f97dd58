"""Where the web service listens, and what it tells people about its neighbours."""

from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    host: str = "127.0.0.1"
    port: int = Field(8080, ge=0, le=65_535)
    # The address that MCP clients are told to use.
    mcp_url: str = "http://127.0.0.1:8081/mcp"
    # The built browser app.
    workbench: Path = Path(__file__).parent / "static"
