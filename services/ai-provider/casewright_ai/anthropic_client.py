"""Anthropic's messages."""

import anthropic

from casewright_ai.protocol import Rejection, Reply
from casewright_ai.settings import Settings
from casewright_core.review.records import Prompt
from casewright_wire.messages.provider import Provider


class Client:
    def __init__(self, provider: Provider, settings: Settings) -> None:
        self._sdk = anthropic.AsyncAnthropic(
            api_key=settings.key(),
            base_url=provider.base_url,
            timeout=None,
            max_retries=0,
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._model, self._max_tokens = provider.model, settings.max_tokens()
        self._messages = self._sdk.messages

    async def ask(self, prompt: Prompt) -> Reply | Rejection:
        try:
            message = await self._messages.create(
                model=self._model,
                max_tokens=self._max_tokens,
                system=prompt.instructions,
                messages=[{"role": "user", "content": prompt.content}],
                output_config={"format": {"type": "json_schema", "schema": prompt.answer_schema}},
            )
        except anthropic.APIStatusError as error:
            return Rejection(error.status_code, error.response.headers, error.body)
        except anthropic.APIConnectionError as error:
            raise ConnectionError(str(error.__cause__ or error)) from None
        text = "".join(block.text for block in message.content if block.type == "text")
        if message.stop_reason == "refusal":
            return Reply(text, "refused")
        if message.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            return Reply(text, "truncated")
        # Such as schema_enforcement_failed. What it has written may parse, and is no answer.
        return Reply(text, "finished" if message.stop_reason == "end_turn" else "abandoned")

    async def aclose(self) -> None:
        await self._sdk.close()
