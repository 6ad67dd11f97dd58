from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_settings import BaseSettings, SettingsConfigDict
from redis.asyncio.connection import parse_url


def _redis_url(url: str) -> str:
    try:
        parse_url(url)
    except ValueError:
        # Its message may quote a password.
        raise ValueError("must look like redis://HOST:6379/0") from None
    return url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    redis: Annotated[str, AfterValidator(_redis_url)] | None = Field(default=None, repr=False)
    redis_ttl_seconds: int = Field(default=24 * 3600, gt=0)
    # What all materializers together keep there.
    redis_megabytes: int = Field(default=256, gt=0)
    # The elements held decoded in this process, over all cases.
    cache_elements: int = Field(default=300_000, gt=0)
    # How many large files are worked on at once, each in a process of its own.
    workers: int = Field(default=1, gt=0)
