import re
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from casewright_wire.issuer import IssuerSettings

_BUCKET = r"(?a)s3://[\w.-]+(/[\w-][\w.-]*)*/?"


class Settings(IssuerSettings):
    data: Path = Path("casewright-data")
    # A postgresql:// or sqlite:// URL. By default, SQLite in the data directory.
    database: str | None = Field(default=None, repr=False)
    # A folder, or s3://BUCKET/PREFIX. By default, `files` in the data directory.
    store: str | None = None
    store_endpoint: str | None = Field(default=None, pattern=r"^https?://[^/?#@\s]+(/[^?#\s]*)?$")
    store_region: str = Field(default="us-east-1", pattern=r"^[\w-]+$")
    store_access_key: str | None = Field(default=None, repr=False)
    store_secret_key: str | None = Field(default=None, repr=False)
    admin_password: str | None = Field(default=None, repr=False)
    # Calls a second for each credential.
    rate_limit: float = Field(default=100, gt=0)

    max_token_days: int = Field(default=365, ge=1, le=3_650)
    password_sign_in: bool = True
    # The address that browsers open, and to which the issuer sends them back.
    public_url: str = Field(default="", pattern=r"^(https?://[^/?#@\s]+/?)?$")
    oidc_client_id: str = ""
    oidc_client_secret: str | None = Field(default=None, repr=False)
    oidc_name: str = "single sign-on"
    oidc_scopes: str = "openid profile email"
    oidc_username_claim: str = "preferred_username"
    oidc_groups_claim: str = "groups"
    # When set, only its members may come in.
    oidc_user_group: str | None = None
    # When set, its members are site admins, and nobody else from the issuer is.
    oidc_admin_group: str | None = None

    @property
    def store_place(self) -> str:
        return self.store or str(self.data / "files")

    @property
    def store_is_bucket(self) -> bool:
        return self.store_place.startswith("s3://")

    def api_address(self, path: str) -> str:
        return f"{self.public_url.rstrip('/')}/api/v1{path}"

    @model_validator(mode="after")
    def _names_one_store(self) -> Self:
        if "://" in (self.store or "") and not re.fullmatch(_BUCKET, self.store_place):
            raise ValueError("CASEWRIGHT_STORE must be a folder, or look like s3://BUCKET/PREFIX")
        if not self.store_is_bucket:
            if self.store_endpoint:
                raise ValueError("CASEWRIGHT_STORE_ENDPOINT needs CASEWRIGHT_STORE=s3://BUCKET")
        elif not (self.store_access_key and self.store_secret_key):
            # Or the client would go looking for credentials of its own.
            raise ValueError(
                "A bucket needs CASEWRIGHT_STORE_ACCESS_KEY and CASEWRIGHT_STORE_SECRET_KEY"
            )
        return self

    @model_validator(mode="after")
    def _leaves_a_way_in(self) -> Self:
        if not self.oidc_issuer:
            if self.oidc_client_id or not self.password_sign_in:
                raise ValueError("Single sign-on needs CASEWRIGHT_OIDC_ISSUER")
        elif not (self.oidc_client_id and self.public_url):
            raise ValueError(
                "CASEWRIGHT_OIDC_ISSUER needs CASEWRIGHT_OIDC_CLIENT_ID and CASEWRIGHT_PUBLIC_URL"
            )
        elif self.oidc_client_id == self.mcp_url:
            # Or an ID token would pass for an agent's access token.
            raise ValueError("CASEWRIGHT_OIDC_CLIENT_ID must differ from CASEWRIGHT_MCP_URL")
        return self
