import re
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from casewright_wire.issuer import IssuerSettings
from casewright_wire.messages.mail import ADDRESS

_BUCKET = r"(?a)s3://[\w.-]+(/[\w-][\w.-]*)*/?"

_HOST = r"([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:]+\])(:([1-5]?[0-9]{1,4}|6[0-4][0-9]{3}))?"
_SMTP = rf"(smtps?://([^/?#@\s\[\]]+@)?|smtp\+plain://){_HOST}/?"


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
    # What identifies a person for good: in an ID token and, if it differs, in an access token.
    oidc_subject_claim: str = "sub"
    mcp_subject_claim: str | None = None
    # What an access token's `aud` must hold. By default, `mcp_url`.
    mcp_audience: str | None = None
    # How long a sign-in keeps a person's tokens and the roles of their groups.
    oidc_lapse_days: int = Field(default=7, ge=1, le=365)
    oidc_groups_claim: str = "groups"
    # When set, only its members may come in.
    oidc_user_group: str | None = None
    # When set, its members are site admins, and nobody else from the issuer is.
    oidc_admin_group: str | None = None

    smtp: str | None = Field(default=None, repr=False)
    mail_from: str | None = Field(default=None, pattern=ADDRESS)
    mail_case_text: bool = False
    # Separated by commas. Each is HOST or HOST:PORT, after http:// if it has no TLS.
    webhook_hosts: str = ""

    @property
    def webhook_origins(self) -> list[str]:
        hosts = (each.strip().rstrip("/") for each in self.webhook_hosts.split(","))
        return [each if "://" in each else f"https://{each}" for each in hosts if each]

    @property
    def store_place(self) -> str:
        return self.store or str(self.data / "files")

    @property
    def store_is_bucket(self) -> bool:
        return self.store_place.startswith("s3://")

    def page_address(self, path: str) -> str:
        return self.public_url.rstrip("/") + path

    def api_address(self, path: str) -> str:
        return self.page_address(f"/api/v1{path}")

    @model_validator(mode="after")
    def _can_send_notices(self) -> Self:
        if self.smtp and not re.fullmatch(_SMTP, self.smtp):
            raise ValueError(
                "CASEWRIGHT_SMTP must look like smtp://USER:PASSWORD@HOST:587, smtps://… or, with "
                "no password, smtp+plain://HOST:25"
            )
        if not all(re.fullmatch(f"https?://{_HOST}", each) for each in self.webhook_origins):
            raise ValueError(
                "CASEWRIGHT_WEBHOOK_HOSTS must look like HOST,HOST:PORT,http://HOST:PORT"
            )
        if self.smtp and not self.mail_from:
            raise ValueError("CASEWRIGHT_SMTP needs CASEWRIGHT_MAIL_FROM")
        if (self.smtp or self.webhook_origins) and not self.public_url:
            raise ValueError("Mail and webhooks need CASEWRIGHT_PUBLIC_URL, for their links")
        return self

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
        return self
