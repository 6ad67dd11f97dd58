"""The OpenAPI document tells the truth about the routes."""

import re

import httpx
import jsonschema
import pytest

from casewright_web.app import create_app
from casewright_web.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.messages.health import answer_pings
from tests.integration import access_rules
from tests.integration.clients import approval_of, ok
from tests.integration.modes import embedded_only

CLAIM = {"type": "CreateClaim", "ref": "$top", "text": "The lift never moves with a door open."}
EVIDENCE = {"type": "CreateSolution", "parent": "$top", "text": "Interlock test report, table 2."}

TOURED = {"accounts", "cases", "reading", "draft", "approval", "health"}


@pytest.fixture(scope="module")
def document(stack):
    http = stack.anonymous().http
    described = ok(http.get("/openapi.json"))
    assert ok(http.get(f"{stack.web_url}/openapi.json")) == described
    return described


def operations(document):
    return {
        operation["operationId"]: (method.upper(), path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


class Tour:
    """Calls operations by their ids, and holds each request and response to its schema."""

    def __init__(self, stack, document):
        self.person = stack.person("approver")
        self.unvisited = {
            name for name, (*_, o) in operations(document).items() if o["tags"][0] in TOURED
        }
        self.path = {}
        self._root, self._document = stack.web_url, document

    def __call__(self, name, /, body=None, *, status=None, client=None, query=None, **path):
        method, template, operation = operations(self._document)[name]
        self.unvisited.discard(name)
        url = self._root + template.format(**self.path | path)
        response = (client or self.person).http.request(method, url, json=body, params=query)
        documented = str(status) if status else next(iter(operation["responses"]))
        assert str(response.status_code) == documented, f"{name}: {response.text}"
        if body is not None:
            self._validate(body, operation["requestBody"]["content"]["application/json"])
        if "json" not in response.headers.get("content-type", ""):
            return response.content
        content = operation["responses"].get(documented, operation["responses"]["default"])
        self._validate(response.json(), content["content"][response.headers["content-type"]])
        return response.json()

    def revise(self, name, **body):
        return self(
            name, {"expected_working_revision": self("get_case")["working_revision"], **body}
        )

    def _validate(self, value, content):
        schema = content["schema"] | {"components": self._document["components"]}
        jsonschema.Draft202012Validator(schema).validate(value)


def test_every_route_of_the_main_job_answers_as_described(stack, document):
    call = Tour(stack, document)
    other = {"username": f"viewer-of-{call.person.username}", "password": "a long password"}
    call("create_user", other, client=stack.admin)
    visitor = stack.anonymous()
    call("sign_in", other, client=visitor)
    changed = {"current_password": other["password"], "new_password": "another password"}
    call("change_password", changed, client=visitor)
    call("sign_out", client=visitor)
    managed = {"client": stack.admin, "username": other["username"]}
    call("reset_password", {"password": other["password"]}, **managed)
    call("update_user", {"disabled": False}, **managed)
    call("list_users", client=stack.admin)
    token_id = call("issue_token", {"name": "x", "kind": "agent"})["id"]
    for name in ("confirm_token", "revoke_token"):
        call(name, token_id=token_id)
    call.path["case_id"] = call("create_case", {"name": "Lift"})["id"]
    call("set_member", {"role": "viewer"}, username=other["username"])
    call("remove_member", username=other["username"])
    call("set_group_roles", {"roles": {"safety": "viewer"}})
    call("set_archived", {"archived": False})
    call("set_consent", {"mcp": True})
    call("set_rules", {"independent_approver": False})

    call("check_operations", {"operations": [CLAIM, EVIDENCE]})
    call.path["group_id"] = call.revise("begin_group", title="Doors")["group_id"]
    for name in ("unstage_operations", "undo_last_batch"):
        call.revise("stage_operations", operations=[CLAIM])
        call.revise(name)
    call.path["group_id"] = call.revise("begin_group", title="Doors", operations=[CLAIM])[
        "group_id"
    ]
    top = call.revise("replace_group", operations=[CLAIM, EVIDENCE])["created"]["$top"]
    for name in ("reject_group", "restore_group", "submit_group"):
        call.revise(name)
    call("submit_group", {"expected_working_revision": 0}, status=409)
    assert call("get_element", id=top)["text"] == CLAIM["text"]
    call("get_provenance", id=top)
    call("get_link", id=call("list_links")["items"][0]["id"])
    assert call("find_elements", query={"query": "interlock"})["total"] == 1
    assert call("find_elements", query={"view": "accepted"})["total"] == 0
    assert call("suggest_placement", query={"topic": "lift door"})["items"][0]["id"] == top
    assert call("list_changes")["total"] == 3
    call("describe_group")
    call("mark_card_seen", {"digest": call("get_card")["digest"]})
    call.revise("reopen_group")
    call.revise("submit_group")
    call.revise("request_changes", note="Say more.")
    call.revise("undo_last_batch")
    call("get_undo_state")
    call.revise("redo_last_batch")
    call.revise("submit_group")
    call("rename_case", {"name": "Lift doors"})
    call("delete_case", status=422)
    call("stop_agent", token_id="none", status=404)
    call("get_draft")

    plan = call("make_plan", {"ttl_seconds": 600})
    assert call("get_plan", plan_id=plan["id"]) == plan
    call("get_plan_outlook", plan_id=plan["id"])
    call("get_history_entry", sequence=1)
    call("apply_plan", approval_of(plan), plan_id=plan["id"])
    call("apply_plan", approval_of(plan), plan_id=plan["id"], status=409)
    reword = {"type": "UpdateElementName", "element": top, "name": "Top"}
    call.revise("edit_accepted", operations=[reword], granted_approvals=["atomic-commit-approval"])
    assert call("compare_versions", query={"from_version": 2, "to_version": 3})["changes"]
    call.revise("begin_group", title="Second thoughts")
    call.revise("discard_draft")

    call("get_guideline", guideline_id="CL.1")
    waiver = {"finding_id": call("list_findings")["items"][0]["id"], "reason": "It is known."}
    call("withdraw_waiver", waiver_id=call("waive_finding", waiver)["id"])
    call("preview_review", {"elements": [top]}, status=403)
    call("start_review", {"preview_digest": "none"}, status=403)
    for name in ("get_review", "cancel_review"):
        call(name, review_id="none", status=404)

    table = {"register": "Log", "key": "ID"}
    rows = [
        {"type": "SetRegister", **table, "columns": ["ID"]},
        {"type": "SetRow", **table, "cells": {}},
    ]
    call.revise("begin_group", title="Log", operations=rows)
    call.revise(
        "instantiate",
        pattern="standard",
        parent=top,
        register="Log",
        values={"Statement": "It stops"},
    )
    for name in ("list_rows", "export_matrix"):
        call(name, name="Log")

    # The last never ends, and the others take files only.
    call.unvisited -= {"import_proposals", "stage_file", "stage_register", "preview_register"}
    call.unvisited -= {"follow_events"}
    for name in sorted(call.unvisited):
        call(name)


def test_proposals_arrive_as_files(stack):
    case = stack.person().new_case()
    as_json = case.request("POST", "draft/proposals", json={})
    assert "multipart/form-data" in as_json.json()["detail"]
    damaged = case.request("POST", "draft/proposals", files={"file": ("x.afpatch.json", b"{")})
    assert damaged.json()["code"] == "unreadable-file"


@embedded_only
def test_without_a_credential_every_guarded_route_is_401_before_anything_else(stack, document):
    nobody = stack.anonymous().http
    public = set()
    for name, (method, path, operation) in operations(document).items():
        if not operation["security"]:
            public.add(name)
            continue
        url = stack.web_url + re.sub(r"{\w+}", "x", path)
        response = nobody.request(method, url, content="{", headers={"Origin": "null"})
        assert (response.status_code, response.json()["code"]) == (401, "unauthenticated"), name
        assert response.headers["www-authenticate"].startswith("Bearer")
    ways_in = {"get_sign_in_ways", "sign_in", "begin_single_sign_on", "finish_single_sign_on"}
    assert public == ways_in | {"get_signing_key", "check_health", "check_readiness"}


@embedded_only
def test_a_token_is_offered_exactly_where_one_may_be_let_in(document):
    for name, (*_, operation) in operations(document).items():
        rule = access_rules.ROUTES[name]
        # Under a standing approval.
        let_in = not rule.person or rule.personal or name == "apply_plan"
        if rule.least != "anyone":
            assert ({"token": []} in operation["security"]) == let_in, name


@embedded_only
def test_the_document_is_fit_to_generate_types_from(document):
    names = list(operations(document))
    assert len(names) == sum(map(len, document["paths"].values()))
    assert all(re.fullmatch(r"[a-z]+(_[a-z]+)*", name) for name in names)
    schemas = document["components"]["schemas"]
    assert all(name.isalnum() for name in schemas)
    assert set(re.findall(r"#/components/schemas/([\w-]+)", str(document))) == set(schemas)
    assert set(schemas["Staged"]["required"]) == set(schemas["Staged"]["properties"])
    assert "summary" not in schemas["BeginGroupRequest"]["required"]
    batch = schemas["StageOperationsRequest"]["properties"]["operations"]
    assert "MoveElement" in batch["items"]["discriminator"]["mapping"]


async def test_readiness_names_the_service_that_is_silent():
    bus = Bus(MemoryTransport())
    await answer_pings(bus, "model-owner")
    await answer_pings(bus, "materializer")
    transport = httpx.ASGITransport(create_app(bus, Settings()))
    async with httpx.AsyncClient(transport=transport, base_url="http://web") as http:
        assert (await http.get("/healthz")).status_code == 200
        response = await http.get("/readyz")
    assert response.status_code == 503
    assert (response.json()["code"], response.json()["service"]) == ("unavailable", "apply-gate")
