"""Wires the gate to the bus."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from casewright_gate.gate import Gate
from casewright_gate.keys import current, load_key
from casewright_gate.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.clock import Clock, now
from casewright_wire.messages import approvals, bundles
from casewright_wire.messages.health import answer_pings


@asynccontextmanager
async def running(bus: Bus, settings: Settings, clock: Clock = now) -> AsyncIterator[None]:
    load_key(settings)
    gate = Gate(bus, partial(current, settings), clock)
    await bus.serve(approvals.MakePlan, gate.make_plan)
    await bus.serve(approvals.ApplyPlan, gate.apply_plan)
    await bus.serve(approvals.EditAccepted, gate.edit_accepted)
    await bus.serve(bundles.BeginBundle, gate.begin_bundle)
    await bus.serve(bundles.BeginPackage, gate.begin_package)
    await bus.serve(approvals.GetSigningKey, gate.get_signing_key)
    await answer_pings(bus, "apply-gate")
    yield
