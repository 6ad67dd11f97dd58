"""What only sccg-review may ask of ai-provider. No message here has room for a key."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.review.records import Failure, Prompt
from casewright_wire.bus import R, Request

ProviderName = Literal["openai", "anthropic", "openai-compatible"]
LONGEST_CALL_SECONDS = 1_800


class Provider(BaseModel):
    name: ProviderName
    model: str
    base_url: str


class ProviderStatus(BaseModel):
    configured: bool
    provider: Provider | None
    # When there is none: how the operator sets one.
    next_action: str | None


class Completion(BaseModel):
    """An answer, which is JSON, or else a failure."""

    answer: str = Field(default="", repr=False)
    failure: Failure | None = None
    # The seconds that the caller was told to wait before it tries again.
    retry_after: float | None = None


class ToProvider(Request[R]):
    service = "ai-provider"
    namespace = "provider"


class DescribeProvider(ToProvider[ProviderStatus]):
    pass


class Complete(ToProvider[Completion]):
    """One call to the model, never repeated here: only the caller can ask for consent again."""

    timeout = LONGEST_CALL_SECONDS + 60
    stoppable = True
    # As previewed. A replica that is set up otherwise sends nothing.
    provider: Provider
    prompt: Prompt
