"""Plans, their approval, and the record of what was accepted."""

from pydantic import BaseModel, Field
from starlette.responses import Response

from casewright_core.approval.evaluation import ApplyRequest, DiagnosticCode, Result
from casewright_core.approval.plans import Plan
from casewright_web.api import Api, Incoming
from casewright_web.bundles import zipped
from casewright_web.downloads import streamed_attachment
from casewright_web.problems import problem_response
from casewright_web.routes.cases import CASE
from casewright_web.shapes import Body, Files, LinkDirection, shape_of
from casewright_wire.messages import approvals
from casewright_wire.messages.bundles import BeginBundle
from casewright_wire.messages.calls import Prose, Version


class _PlanRequest(Body):
    ttl_seconds: approvals.Ttl = approvals.MakePlan.model_fields["ttl_seconds"].default


class MakePlanRequest(_PlanRequest):
    """With neither `groups` nor `revert_to`, the plan promotes every ready group."""

    groups: list[str] | None = None
    revert_to: Version | None = None
    reason: Prose = Field("", description="Why it is reverted.")


class RevisedFileRequest(_PlanRequest):
    """Several files are the modules of one case."""

    file: Files
    direction: LinkDirection = None
    base_version: Version | None = Field(
        None, description="The version that it comes from. By default, the one it is closest to."
    )


class FailedResult(Result):
    """A result that did not pass is a problem document too, named for its first diagnostic."""

    type: str
    title: str
    status: int
    code: DiagnosticCode
    detail: str
    next_action: str


def add(api: Api) -> None:
    @api.route(
        f"POST {CASE}/plans",
        "Plan a promotion, a revert, or the taking of a revised file",
        takes=MakePlanRequest,
        form=RevisedFileRequest,
        gives=Plan,
        status=201,
    )
    async def make_plan(incoming: Incoming[MakePlanRequest | RevisedFileRequest]) -> Plan:
        given = incoming.given
        if isinstance(given, RevisedFileRequest):
            selection = approvals.Selection(
                files=given.file, direction=given.direction, base_version=given.base_version
            )
        else:
            selection = approvals.Selection(
                groups=given.groups, revert_to=given.revert_to, reason=given.reason
            )
        return await api.bus.call(
            incoming.message(approvals.MakePlan, selection=selection, ttl_seconds=given.ttl_seconds)
        )

    api.relay(f"GET {CASE}/plans/{{plan_id}}", approvals.GetPlan, "Read a plan")
    api.relay(
        f"GET {CASE}/plans/{{plan_id}}/outlook",
        approvals.GetPlanOutlook,
        "Say whether the caller could apply a plan now",
    )

    @api.route(
        f"POST {CASE}/plans/{{plan_id}}/apply",
        "Approve a plan, making the next accepted version. A token needs a standing approval",
        takes=ApplyRequest,
        gives=Result,
        conflict=FailedResult,
        sends=approvals.ApplyPlan,
    )
    async def apply_plan(incoming: Incoming[ApplyRequest]) -> Result | Response:
        call = incoming.message(approvals.ApplyPlan, request=incoming.given)
        return _verdict(await api.bus.call(call))

    @api.route(
        f"POST {CASE}/edits",
        "Edit the accepted case directly: plan and apply in one call",
        takes=shape_of(approvals.DirectEdit),
        gives=Result,
        conflict=FailedResult,
        sends=approvals.EditAccepted,
    )
    async def edit_accepted(incoming: Incoming[BaseModel]) -> Result | Response:
        call = incoming.message(approvals.EditAccepted, edit=dict(incoming.given))
        return _verdict(await api.bus.call(call))

    api.relay(f"GET {CASE}/history", approvals.ListHistory, "List the audit log, oldest first")
    api.relay(
        f"GET {CASE}/history/summaries",
        approvals.ListHistorySummaries,
        "Summarize the audit log, newest first",
    )
    api.relay(f"GET {CASE}/history/{{sequence}}", approvals.GetHistoryEntry, "Read one audit entry")
    api.relay(f"GET {CASE}/compare", approvals.CompareVersions, "Compare two accepted versions")

    @api.route(f"GET {CASE}/bundle", "Download the audit bundle", gives="application/zip")
    async def get_bundle(incoming: Incoming[Body]) -> Response:
        call = incoming.message(BeginBundle)
        head = await api.bus.call(call)
        name = f"{head.case_name}.bundle.zip"
        return streamed_attachment(name, "application/zip", zipped(api.bus, call.caller(), head))

    @api.route(
        "GET /signing-key",
        "The public key that receipts are checked against",
        gives=approvals.SigningKey,
        public=True,
    )
    async def get_signing_key(_: Incoming[Body]) -> approvals.SigningKey:
        return await api.bus.call(approvals.GetSigningKey())


def _verdict(result: Result) -> Result | Response:
    if result.passed:
        return result
    code = result.diagnostics[0].code
    failed = FailedResult(
        **dict(result),
        type=f"urn:casewright:problem:{code}",
        title=code.replace("-", " ").capitalize(),
        status=409,
        code=code,
        detail=" ".join(diagnostic.detail for diagnostic in result.diagnostics),
        next_action=result.safe_next_action,
    )
    return problem_response(failed.model_dump(mode="json"))
