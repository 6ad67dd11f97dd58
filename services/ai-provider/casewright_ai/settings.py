import re
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, StringConstraints, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from casewright_wire.messages.provider import LONGEST_CALL_SECONDS, Provider, ProviderName

# Stated here, so that an SDK's own variables cannot send a case elsewhere than the preview says.
_USUAL_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}


def _address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        # People are shown the address, so it must have no room for a secret.
        usable = usable and "@" not in parts.netloc and not parts.query + parts.fragment
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("must look like http://HOST:8000/v1, with no password or query")
    return url.strip().rstrip("/")


def _key(key: SecretStr) -> SecretStr:
    stripped = key.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]+", stripped):
        raise ValueError("holds a character that no key has")
    return SecretStr(stripped)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    ai_provider: ProviderName | None = None
    ai_model: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    ai_base_url: Annotated[str, AfterValidator(_address)] | None = None
    ai_api_key: Annotated[SecretStr, AfterValidator(_key)] | None = None
    ai_timeout_seconds: float = Field(default=600, gt=0, le=LONGEST_CALL_SECONDS)
    # Of one answer, with any reasoning that leads to it.
    ai_max_tokens: int | None = Field(default=None, gt=0)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        third = "ai_api_key" if self.ai_provider in _USUAL_URLS else "ai_base_url"
        for field in ("ai_model", third) if self.ai_provider else ():
            if not getattr(self, field):
                raise ValueError(
                    f"The provider {self.ai_provider} needs CASEWRIGHT_{field.upper()}"
                )
        return self

    def provider(self) -> Provider | None:
        if self.ai_provider is None:
            return None
        url = self.ai_base_url or _USUAL_URLS[self.ai_provider]
        return Provider(name=self.ai_provider, model=self.ai_model, base_url=url)

    def max_tokens(self) -> int:
        """A local server may refuse more than its context holds."""
        return self.ai_max_tokens or (32_000 if self.ai_provider in _USUAL_URLS else 16_384)

    def key(self) -> str:
        return self.ai_api_key.get_secret_value() if self.ai_api_key else ""
