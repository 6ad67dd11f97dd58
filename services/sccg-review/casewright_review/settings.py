from pydantic import Field

from casewright_wire.guidelines import GuidelineSettings


class Settings(GuidelineSettings):
    # The requests that this process has with the provider at once, over all reviews.
    review_concurrency: int | None = Field(default=None, ge=1, le=100)
    # A run whose process has been silent this long has failed.
    review_lease_seconds: float = Field(default=20, ge=1, le=3_600)
