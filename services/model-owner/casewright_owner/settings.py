from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    data: Path = Path("casewright-data")
    # An SQLAlchemy URL. By default, SQLite in the data directory.
    database: str | None = Field(default=None, repr=False)
    admin_password: str | None = Field(default=None, repr=False)
    # Calls a second for each credential.
    rate_limit: float = Field(default=100, gt=0)
