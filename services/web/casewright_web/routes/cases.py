"""Cases, their members and settings, and their files."""

from pydantic import BaseModel, Field
from starlette.responses import Response

from casewright_web.api import Api, Incoming
from casewright_web.bundles import zipped
from casewright_web.downloads import attachment, streamed_attachment
from casewright_web.shapes import Body, Files, LinkDirection, shape_of
from casewright_wire.messages import bundles, cases
from casewright_wire.messages.calls import IdempotencyKey, Title

CASE = "/cases/{case_id}"


class EmptyCaseRequest(Body):
    name: Title
    pattern: Title | None = Field(None, description="A built-in one to start from.")
    idempotency_key: IdempotencyKey | None = None


class ImportCaseRequest(Body):
    """Several files are the modules of one case."""

    file: Files
    direction: LinkDirection = None
    name: Title | None = None
    idempotency_key: IdempotencyKey | None = None


class Losses(BaseModel):
    losses: list[str]


def add(api: Api) -> None:
    @api.route(
        "POST /cases",
        "Import a case, or start an empty one",
        takes=EmptyCaseRequest,
        form=ImportCaseRequest,
        gives=cases.Case,
        status=201,
    )
    async def create_case(incoming: Incoming[EmptyCaseRequest | ImportCaseRequest]) -> cases.Case:
        given = incoming.given
        files = given.file if isinstance(given, ImportCaseRequest) else []
        fields = given.model_dump(include={"name", "pattern", "direction", "idempotency_key"})
        return await api.bus.call(incoming.message(cases.CreateCase, files=files, **fields))

    api.relay("GET /cases", cases.ListCases, "List the caller's cases")
    api.relay(f"GET {CASE}", cases.GetCase, "Read a case's state and settings")
    api.relay(f"GET {CASE}/provenance/{{id}}", cases.GetProvenance, "List who changed a record")
    api.relay(f"GET {CASE}/members", cases.ListMembers, "List the members")
    api.relay(f"GET {CASE}/group-roles", cases.GetGroupRoles, "Read the roles of groups")
    api.relay(f"PATCH {CASE}", cases.RenameCase, "Rename the case")
    api.relay(f"GET {CASE}/agents", cases.ListAgents, "List the tokens that reach the case")
    for address, kind, summary in (
        (f"DELETE {CASE}", cases.DeleteCase, "Delete an archived case that has one version"),
        (f"DELETE {CASE}/agents/{{token_id}}", cases.StopAgent, "Stop a token in this case"),
        (f"PUT {CASE}/members/{{username}}", cases.SetMember, "Add a member, or change a role"),
        (f"DELETE {CASE}/members/{{username}}", cases.RemoveMember, "Remove a member"),
        (f"PUT {CASE}/consent", cases.SetConsent, "Turn MCP access or AI review on or off"),
        (f"PUT {CASE}/rules", cases.SetRules, "Set the rules of approval"),
        (f"PUT {CASE}/group-roles", cases.SetGroupRoles, "Give roles to single-sign-on groups"),
        (f"PUT {CASE}/archived", cases.SetArchived, "Archive the case, or unarchive it"),
    ):
        api.relay(address, kind, summary)

    export_query = shape_of(cases.Export, without=["case_id"])

    @api.route(f"GET {CASE}/export", "Download the accepted case", takes=export_query, gives="*/*")
    async def export_case(incoming: Incoming[BaseModel]) -> Response:
        export = incoming.message(cases.Export, **dict(incoming.given))
        if export.format == "package" and not (export.module or export.branch):
            asked = bundles.PackageRequest.model_validate(dict(export))
            head = await api.bus.call(incoming.message(bundles.BeginPackage, asked=asked))
            pieces = zipped(api.bus, incoming.caller(), head)
            response = streamed_attachment(head.parts.name, "application/zip", pieces)
            response.headers["Casewright-Expected-Bytes"] = str(head.parts.expected_bytes)
            return response
        return attachment(
            await api.bus.call(export), with_losses=export.format in (None, "sacm23", "ltac")
        )

    @api.route(
        f"GET {CASE}/export/losses",
        "List what an export leaves out; by default, one as sacm23",
        takes=export_query,
        gives=Losses,
    )
    async def list_losses(incoming: Incoming[BaseModel]) -> Losses:
        export = incoming.message(cases.Export, **dict(incoming.given))
        export.format = export.format or "sacm23"
        return Losses(losses=(await api.bus.call(export)).losses)
