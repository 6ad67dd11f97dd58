"""What the owner and the gateway both know of single sign-on."""

from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

# The characters that OAuth allows, none of which needs quoting in a header.
Scope = Annotated[str, Field(pattern=r"^[!#-\[\]-~]+$")]


def _secure(url: str) -> str:
    parts = urlsplit(url)
    local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "::1", "localhost")
    if not (local or (parts.scheme == "https" and parts.hostname)):
        raise ValueError("must begin with https://, or with http:// on loopback")
    return url


SecureUrl = Annotated[str, AfterValidator(_secure)]


class IssuerSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    # Exactly as the issuer spells it in its tokens.
    oidc_issuer: SecureUrl | None = None
    # The gateway's public address.
    mcp_url: str = "http://127.0.0.1:8081/mcp"
    # As a client asks for them.
    mcp_read_scope: Scope = "casewright:read"
    mcp_draft_scope: Scope = "casewright:draft"

    @model_validator(mode="after")
    def _names_a_resource(self) -> Self:
        if self.oidc_issuer and not (self.mcp_url.isascii() and urlsplit(self.mcp_url).netloc):
            raise ValueError("CASEWRIGHT_MCP_URL must look like https://HOST/mcp")
        return self
