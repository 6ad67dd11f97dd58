"""The one door to accepted. Any error on the way, here or elsewhere, means no."""

from collections.abc import Callable
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from casewright_core.approval import bundle
from casewright_core.approval.evaluation import (
    ApplyRequest,
    Diagnostic,
    Result,
    evaluate,
    result_of,
)
from casewright_core.approval.keys import KeyEntry, public_pem
from casewright_core.approval.package import Package
from casewright_core.approval.plans import Plan, Prospect
from casewright_core.approval.receipts import Receipt
from casewright_core.drafts.steps import conflicts_in
from casewright_core.refusal import Refusal
from casewright_wire.bus import Bus
from casewright_wire.clock import Clock
from casewright_wire.messages import approvals, bundles, commits

_EDIT_TTL_SECONDS = 600


class Gate:
    def __init__(self, bus: Bus, read_key: Callable[[], Ed25519PrivateKey], clock: Clock) -> None:
        self._bus = bus
        self._read_key = read_key
        self._clock = clock

    async def make_plan(self, call: approvals.MakePlan) -> Plan:
        asked = commits.PreparePlan(**call.caller(), selection=call.selection)
        return await self._issue(call, await self._bus.call(asked), call.ttl_seconds)

    async def apply_plan(self, call: approvals.ApplyPlan) -> Result:
        return await self._apply(call, call.plan_id, call.request)

    async def edit_accepted(self, call: approvals.EditAccepted) -> Result:
        edit = call.edit
        try:
            return await self._edit(call)
        except Refusal as refusal:
            if refusal.code != "stale-revision" or not (edit.idempotency_key or edit.within):
                raise
        # What overtook it may lie elsewhere, or be its own earlier attempt, whose answer is kept.
        return await self._edit(call)

    async def _edit(self, call: approvals.EditAccepted) -> Result:
        try:
            prepared = await self._bus.call(commits.PrepareEdit(**call.caller(), edit=call.edit))
        except Refusal as refusal:
            conflicts = conflicts_in(refusal)
            return result_of([Diagnostic(code="draft-conflict", detail=refusal.detail)], conflicts)
        if prepared.repeated:
            return prepared.repeated
        assert prepared.prospect
        plan = await self._issue(call, prepared.prospect, _EDIT_TTL_SECONDS)
        granted = call.edit.granted_approvals
        request = ApplyRequest(
            schema_version=1, plan_digest=plan.plan_digest, granted_approvals=granted
        )
        result = await self._apply(call, plan.id, request)
        return result.of_edit(plan)

    async def begin_bundle(self, call: bundles.BeginBundle) -> bundles.BundleHead:
        return await self._sealed(
            call, await self._bus.call(commits.GetTrail(**call.caller())), None
        )

    async def begin_package(self, call: bundles.BeginPackage) -> bundles.PackageHead:
        """All that is signed comes from the owner. The edge that zips it vouches for nothing."""
        made = await self._bus.call(commits.PreparePackage(**call.caller(), asked=call.asked))
        head = await self._sealed(call, made.trail, made.package)
        return bundles.PackageHead(**dict(head), parts=made.parts)

    async def _sealed(
        self, call: approvals.AnyGateCall, trail: commits.Trail, package: Package | None
    ) -> bundles.BundleHead:
        key, keys = await self._keys()
        manifest = bundle.Manifest(
            case_id=call.case_id, entries=trail.entries, head=trail.head, exported_at=self._clock()
        )
        if package or keys[-1].how != "first":
            fields = manifest.model_dump(exclude={"schema_version"})
            manifest = bundle.FullManifest(**fields, keys=keys, package=package)
        return bundles.BundleHead(
            case_name=trail.name,
            manifest=manifest.signed(key).model_dump_json(indent=2).encode(),
            public_key=public_pem(key.public_key()),
            entries=trail.entries,
            versions=trail.versions,
        )

    async def get_signing_key(self, _: approvals.GetSigningKey) -> approvals.SigningKey:
        keys = (await self._keys())[1]
        return approvals.SigningKey(key_id=keys[-1].id, public_key=keys[-1].public_key, keys=keys)

    async def _keys(self) -> tuple[Ed25519PrivateKey, list[KeyEntry]]:
        """The key to sign with, which the owner knows to be the latest, and all up to it."""
        key = self._read_key()
        enrolling = commits.EnrolKey(public_key=public_pem(key.public_key()).decode())
        return key, (await self._bus.call(enrolling)).keys

    async def _issue(self, call: approvals.AnyGateCall, prospect: Prospect, ttl: int) -> Plan:
        # So that nobody reads a plan which could not be signed for. The commit checks again.
        await self._keys()
        plan = Plan.seal(prospect, self._clock() + timedelta(seconds=ttl))
        await self._bus.call(commits.StorePlan(**call.caller(), plan=plan))
        return plan

    async def _apply(
        self, call: approvals.AnyGateCall, plan_id: str, request: ApplyRequest
    ) -> Result:
        state = await self._bus.call(commits.GetPlanState(**call.caller(), plan_id=plan_id))
        now = self._clock()
        result = evaluate(request, state, now)
        if not result.passed:
            return result
        receipt = Receipt(
            case_id=state.terms.case_id,
            plan_digest=state.plan_digest,
            version=state.terms.accepted_version + 1,
            result_digest=state.terms.result_digest,
            approver=state.approver,
            approved_at=now,
            standing_approval=state.standing_approval,
        ).signed(self._read_key())
        # The owner evaluates again as it commits, and only then gives the receipt back.
        return await self._bus.call(
            commits.CommitPlan(**call.caller(), plan_id=plan_id, request=request, receipt=receipt)
        )
