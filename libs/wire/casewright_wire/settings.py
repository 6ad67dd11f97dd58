"""The settings that every process has, and the one way any settings are read."""

import re
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from casewright_core.refusal import Refusal

S = TypeVar("S", bound=BaseSettings)
PREFIX = "CASEWRIGHT_"


def _broker_urls(urls: str) -> str:
    first, *others = broker_nodes(urls)
    if any("@" in each for each in others):
        raise ValueError("gives the user and password with its first node only")
    for url in (first, *others):
        _check_broker_url(url)
    return urls


def broker_nodes(urls: str) -> list[str]:
    """The nodes of a cluster have commas between them. So may a password."""
    return re.split(r",\s*(?=(?:nats|tls)://)", urls)


def _check_broker_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0
        usable = usable and parts.path in ("", "/") and not parts.query + parts.fragment
    except ValueError:
        # Its message quotes the URL, which may hold a password.
        usable = False
    if not usable:
        raise ValueError("must look like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX)

    nats: Annotated[str, AfterValidator(_broker_urls)] | None = Field(None, repr=False)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"
    log_exception_text: bool = False
    log_requests: bool = False
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65_535)


def variable(field: str) -> str:
    return PREFIX + field.upper()


def load(kind: type[S], **given: Any) -> S:
    """From the environment, where empty means unset. An error never repeats a value."""
    try:
        return kind(_env_ignore_empty=True, **given)
    except ValidationError as error:
        faults = "; ".join(
            ": ".join([*(variable(str(field)) for field in fault["loc"][:1]), fault["msg"]])
            for fault in error.errors()
        ).replace("Value error, ", "")
        raise Refusal("invalid-request", f"{faults}.", "Correct it and start again.") from None
