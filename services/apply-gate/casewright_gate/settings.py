from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    data: Path = Path("casewright-data")
    # A PEM Ed25519 private key. By default one is made in the data directory.
    signing_key: Path | None = None
