"""The one model that the operator chose. There is no other to fall back on."""

import asyncio
import logging
from importlib import import_module

from casewright_ai import completions
from casewright_ai.protocol import Client, Reply
from casewright_ai.settings import Settings
from casewright_wire.messages.provider import (
    Complete,
    Completion,
    DescribeProvider,
    Provider,
    ProviderStatus,
)

log = logging.getLogger(__name__)
_HOW_TO_SET = (
    "Ask the operator to start Casewright with CASEWRIGHT_AI_PROVIDER (openai, anthropic or "
    "openai-compatible), CASEWRIGHT_AI_MODEL and CASEWRIGHT_AI_API_KEY. For a local server, give "
    "CASEWRIGHT_AI_BASE_URL; the key is then optional."
)


class Model:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._provider = settings.provider()
        self._loading: asyncio.Task[Client] | None = None

    async def describe(self, _: DescribeProvider) -> ProviderStatus:
        if self._provider is None:
            return ProviderStatus(configured=False, provider=None, next_action=_HOW_TO_SET)
        # A review is likely to follow, and its first request should not wait once it is cleared.
        await self._client(self._provider)
        return ProviderStatus(configured=True, provider=self._provider, next_action=None)

    async def complete(self, call: Complete) -> Completion:
        if call.provider != self._provider:
            return completions.failure("misconfigured", "The provider is not the one previewed")
        client, key = await self._client(call.provider), self._settings.key()
        seconds = self._settings.ai_timeout_seconds
        try:
            # The SDKs time each read, which a trickling answer would never exceed.
            async with asyncio.timeout(seconds):
                said = await client.ask(call.prompt)
            if isinstance(said, Reply):
                return completions.of_reply(said, key)
            return completions.of_rejection(said, key)
        except TimeoutError:
            return completions.failure("timeout", f"The model took more than {seconds:g} s")
        except ConnectionError as error:
            return completions.failure("unreachable", "The connection failed", str(error), key)
        except Exception as error:
            # The SDKs hand back any 200 unchecked. The error's text may quote it, and so the key.
            log.warning("the provider's response could not be read: %s", type(error).__name__)
            detail = f"The response does not follow the {call.provider.name} protocol"
            return completions.failure("misconfigured", detail)

    def _client(self, provider: Provider) -> asyncio.Task[Client]:
        def load() -> Client:
            protocol = provider.name.removesuffix("-compatible")
            module = import_module(f"casewright_ai.{protocol}_client")
            client: Client = module.Client(provider, self._settings)
            return client

        # An SDK takes seconds to import, which neither start-up nor other requests should pay.
        self._loading = self._loading or asyncio.create_task(asyncio.to_thread(load))
        return self._loading

    async def aclose(self) -> None:
        # A load that failed has been reported to whoever waited for it.
        for loaded in await asyncio.gather(*filter(None, [self._loading]), return_exceptions=True):
            if not isinstance(loaded, BaseException):
                await loaded.aclose()
