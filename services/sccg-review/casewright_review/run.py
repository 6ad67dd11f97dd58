"""Carries out one run. The owner clears each request just before it goes out."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from casewright_core.refusal import Refusal
from casewright_core.review.records import Failure, Prompt, ReviewRequest
from casewright_core.review.validation import failed, validate_answer
from casewright_review.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages import runs
from casewright_wire.messages.provider import Complete, Completion

log = logging.getLogger(__name__)
_TRIES = 4
_LONGEST_WAIT_SECONDS, _FIRST_WAIT_SECONDS, _WATCH_SECONDS = 60, 1, 0.5
_PASSING = ("rate-limited", "provider-error")
# The requests that follow would fare no better.
_FATAL = ("misconfigured", "unreachable", "rate-limited")
_FAREWELL_SECONDS = 2


class Run:
    def __init__(
        self,
        bus: Bus,
        settings: Settings,
        slots: asyncio.Semaphore,
        case_id: str,
        opened: runs.OpenedRun,
    ) -> None:
        self._bus = bus
        self._settings = settings
        self._slots = slots
        self._address = {"case_id": case_id, "review_id": opened.review.id}
        self._provider = opened.review.provider
        self._waiting = enumerate(opened.requests)
        self._sending = True
        self._workers = settings.review_concurrency or 4

    async def carry_out(self) -> None:
        lease = asyncio.create_task(self._keep_lease())
        try:
            async with asyncio.TaskGroup() as tasks:
                workers = [tasks.create_task(self._work()) for _ in range(self._workers)]
                watch = tasks.create_task(self._watch(workers))
                await asyncio.wait(workers)
                watch.cancel()
            await self._tell(runs.FinishRun)
        except asyncio.CancelledError:
            await self._abandon()
            raise
        except Exception:
            log.exception("review %s was interrupted", self._address["review_id"])
            await self._abandon()
        finally:
            lease.cancel()

    async def _watch(self, workers: list[asyncio.Task[None]]) -> None:
        """Once a person has ended the run, the requests that are out are dropped too."""
        while await self._tell(runs.WatchRun):  # noqa: ASYNC110
            await asyncio.sleep(_WATCH_SECONDS)
        for worker in workers:
            worker.cancel()

    async def _work(self) -> None:
        for position, request in self._waiting:
            if (completion := await self._send(request)) is None:
                return
            failure = completion.failure
            if failure and failure.kind in _FATAL:
                self._sending = False
            outcome = (
                failed(request, failure) if failure else validate_answer(request, completion.answer)
            )
            await self._tell(
                runs.RecordOutcome, position=position, request=request.key(), outcome=outcome
            )

    async def _send(self, request: ReviewRequest) -> Completion | None:
        """None when it may not go. It is sent again only if the provider was busy, or failed."""
        completion = None
        for tried in range(1, _TRIES + 1):
            # The slot comes first, so that nothing waits between the clearance and the sending.
            async with self._slots:
                if not (
                    self._sending and await self._tell(runs.ClearRequest, element=request.element)
                ):
                    break
                completion = await self._complete(request)
            wait = completion.retry_after or _FIRST_WAIT_SECONDS * 2 ** (tried - 1)
            may_pass = completion.failure and completion.failure.kind in _PASSING
            if not (may_pass and tried < _TRIES and wait <= _LONGEST_WAIT_SECONDS):
                break
            await asyncio.sleep(wait)
        return completion

    async def _complete(self, request: ReviewRequest) -> Completion:
        prompt = Prompt.model_validate(dict(request))
        try:
            return await self._bus.call(Complete(provider=self._provider, prompt=prompt))
        except Refusal as refusal:
            action = "Review again. If it recurs, tell the operator."
            failure = Failure(kind="unreachable", detail=refusal.detail, next_action=action)
            return Completion(failure=failure)

    async def _tell(self, kind: type[runs.RunCall], **fields: Any) -> bool:
        """Whether the run goes on. Each of these calls is safe to repeat."""
        call = kind(**self._address, **fields)
        give_up = asyncio.get_running_loop().time() + self._settings.review_lease_seconds
        while True:
            try:
                return (await self._bus.call(call)).running
            except Refusal as refusal:
                # A service that is restarting should not cost the answers already paid for.
                if refusal.code != "unavailable" or asyncio.get_running_loop().time() > give_up:
                    raise
            await asyncio.sleep(0.5)

    async def _keep_lease(self) -> None:
        seconds = self._settings.review_lease_seconds
        with suppress(Refusal):
            while True:
                await asyncio.sleep(seconds / 4)
                if not await self._tell(runs.RenewLease, lease_seconds=seconds):
                    return

    async def _abandon(self) -> None:
        """Only spares people the wait for the lease to run out."""
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                await self._bus.call(runs.AbandonRun(**self._address))
