"""Wires the owner to the bus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Any

from pydantic import BaseModel

import casewright_owner.features  # noqa: F401
from casewright_owner.kernel import files, timers
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.rates import RateLimit
from casewright_owner.kernel.unit_of_work import HANDLERS, carry_out
from casewright_owner.people import agents
from casewright_owner.people.tokens import Uses
from casewright_owner.readiness import prepare_when_up, require_answers
from casewright_owner.settings import Settings
from casewright_wire.bus import Bus, Request
from casewright_wire.clock import Clock, now
from casewright_wire.messages.calls import Call
from casewright_wire.messages.health import answer_pings


async def _handle(owner: Owner, limit: RateLimit, uses: Uses, call: Request[Any]) -> BaseModel:
    if not (isinstance(call, Call) and HANDLERS[type(call)].counted):
        return await carry_out(owner, call)
    limit.take(call.credential.secret)
    await agents.recognise(owner, call.credential)
    answer = await carry_out(owner, call)
    await uses.note(call.credential)
    return answer


@asynccontextmanager
async def running(bus: Bus, settings: Settings, clock: Clock = now) -> AsyncIterator[None]:
    issuer = None
    if settings.oidc_issuer:
        # Its libraries take half a second to load.
        from casewright_owner.kernel.issuer import Issuer

        issuer = Issuer(settings.oidc_issuer, settings)
    with closing(Database(settings)) as database:
        if password := await prepare_when_up(database, settings):
            print(f"Sign in as admin with the password {password} (shown only now).", flush=True)
        store = FileStore(settings, await database.read(files.folder_of))
        owner = Owner(bus, database, store, clock, settings, issuer)
        handle = partial(_handle, owner, RateLimit(settings.rate_limit), Uses(owner))
        for kind in HANDLERS:
            await bus.serve(kind, handle)
        await answer_pings(bus, "model-owner", partial(require_answers, owner))
        timed = asyncio.create_task(timers.keep_running(owner))
        try:
            yield
        finally:
            timed.cancel()
            await asyncio.wait([timed])
