from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    redis: str | None = Field(default=None, repr=False)
    redis_ttl_seconds: int = Field(default=24 * 3600, gt=0)
    # The elements held decoded in this process, over all cases.
    cache_elements: int = Field(default=300_000, gt=0)
