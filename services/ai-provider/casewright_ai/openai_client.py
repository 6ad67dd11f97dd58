"""OpenAI's chat completions, which llama.cpp, Ollama and vLLM speak too."""

from typing import Any

import openai

from casewright_ai.protocol import Rejection, Reply
from casewright_ai.settings import Settings
from casewright_core.review.records import Prompt
from casewright_wire.messages.provider import Provider


class Client:
    def __init__(self, provider: Provider, settings: Settings) -> None:
        self._sdk = openai.AsyncOpenAI(
            # Without one, the SDK would send OPENAI_API_KEY to whatever server this is.
            api_key=settings.key() or "none",
            base_url=provider.base_url,
            timeout=None,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # OpenAI's reasoning models refuse the older name, and some other servers ignore the newer.
        limit = "max_completion_tokens" if provider.name == "openai" else "max_tokens"
        self._options: dict[str, Any] = {"model": provider.model, limit: settings.max_tokens()}
        if provider.name == "openai":
            # Or OpenAI may keep the case's text with the completion.
            self._options["store"] = False
        self._completions = self._sdk.chat.completions

    async def ask(self, prompt: Prompt) -> Reply | Rejection:
        try:
            completion = await self._completions.create(
                messages=[
                    {"role": "system", "content": prompt.instructions},
                    {"role": "user", "content": prompt.content},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {
                        "name": "review",
                        "strict": True,
                        "schema": prompt.answer_schema,
                    },
                },
                **self._options,
            )
        except openai.APIStatusError as error:
            return Rejection(error.status_code, error.response.headers, error.body)
        except openai.APIConnectionError as error:
            raise ConnectionError(str(error.__cause__ or error)) from None
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Reply(choice.message.refusal or "", "refused")
        cut = choice.finish_reason == "length"
        return Reply(choice.message.content or "", "truncated" if cut else "finished")

    async def aclose(self) -> None:
        await self._sdk.close()
