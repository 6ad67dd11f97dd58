"""Previews reviews and starts them. All that outlasts a request is with the owner."""

import asyncio
from typing import Any

from casewright_core.digests import digest_json
from casewright_core.refusal import Refusal
from casewright_core.review.records import Scope
from casewright_core.review.requests import requests_for
from casewright_review.run import Run
from casewright_review.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages import reviews, runs
from casewright_wire.messages.provider import DescribeProvider, ProviderStatus


class Reviewer:
    def __init__(self, bus: Bus, settings: Settings) -> None:
        self._bus = bus
        self._settings = settings
        self._catalogue = settings.catalogue()
        self._slots: dict[int, asyncio.Semaphore] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def provider_status(self, call: reviews.ToReviewer[Any]) -> ProviderStatus:
        await self._bus.call(runs.IdentifyCaller(credential=call.credential))
        return await self._bus.call(DescribeProvider())

    async def preview(self, call: reviews.PreviewReview) -> reviews.Preview:
        gather = runs.Gather(**call.caller(), scope=Scope.model_validate(dict(call)))
        gathered = await self._bus.call(gather)
        scope = gathered.scope
        status = await self._bus.call(DescribeProvider())
        if status.provider is None:
            detail, action = "No AI provider is set.", status.next_action or ""
            raise Refusal("unavailable", detail, action, service="ai-provider")
        requests = requests_for(gathered.excerpts, self._catalogue)
        if gathered.only is not None:
            requests = [request for request in requests if request.key() in gathered.only]
        terms = [call.case_id, *(part.model_dump() for part in (scope, status.provider, *requests))]
        preview = reviews.Preview(
            preview_digest=digest_json(terms),
            working_revision=gathered.working_revision,
            provider=status.provider,
            elements=[excerpt.element for excerpt in gathered.excerpts],
            includes_draft=bool(gathered.draft_groups),
            draft_groups=gathered.draft_groups,
            size=sum(request.size for request in requests),
            requests=requests,
        )
        await self._bus.call(
            runs.StorePreview(
                **call.caller(),
                preview=preview,
                scope=scope,
                content_digest=gathered.content_digest,
            )
        )
        return preview

    async def start(self, call: reviews.StartReview) -> reviews.Review:
        status = await self.provider_status(call)
        opened = await self._bus.call(
            runs.OpenRun(
                **call.caller(),
                preview_digest=call.preview_digest,
                provider=status.provider,
                lease_seconds=self._settings.review_lease_seconds,
            )
        )
        if opened.requests:
            # A local server answers one at a time, and its queue counts against the timeout.
            usual = 1 if opened.review.provider.name == "openai-compatible" else 4
            at_once = self._settings.review_concurrency or usual
            slots = self._slots.setdefault(at_once, asyncio.Semaphore(at_once))
            run = Run(self._bus, self._settings, slots, call.case_id, opened)
            task = asyncio.create_task(run.carry_out())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        return opened.review

    async def aclose(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
