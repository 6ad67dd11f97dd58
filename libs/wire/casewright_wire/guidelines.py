"""The setting of every service that shows or sends the guidelines."""

from collections.abc import Mapping
from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

from casewright_core.guidelines import CATALOGUE, Guideline, with_official_text
from casewright_core.refusal import Refusal


class GuidelineSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CASEWRIGHT_")

    # The official YAML file, whose full text is then shown and sent.
    guidelines_file: Path | None = None

    def catalogue(self) -> Mapping[str, Guideline]:
        if self.guidelines_file is None:
            return CATALOGUE
        try:
            return with_official_text(self.guidelines_file.read_bytes())
        except OSError as error:
            detail = f"CASEWRIGHT_GUIDELINES_FILE cannot be read: {error}."
            raise Refusal("unreadable-file", detail, "Correct it and start again.") from None
