"""Two agents and a person share one draft, and the person promotes it."""

import asyncio
import hashlib
import signal

import httpx
import pytest
import rfc8785

from casewright_core import sacm
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, link_id
from tests.integration.modes import hosted_only
from tests.integration.observing import attempt, everything, links, promote, refusal, texts
from tests.integration.writing import ROBOT, claim, remove, reword, solution
from tests.unit.approval.test_filediff import patched


def sha256(content):
    return "sha256:" + hashlib.sha256(content).hexdigest()


async def test_conflicts_show_in_the_shared_draft_and_a_person_promotes_it(start_stack, mode):
    stack = start_stack(mode)
    person = stack.person()
    case = person.import_case(ROBOT)
    strategy = {"type": "CreateStrategy", "text": "Argue by fault", "parent": "G4", "ref": "$s"}
    made = promote(case, strategy, claim("Dust is reported", "$s", ref="$only"))["created"]
    before = case.export()
    case.consent(mcp=True)
    start = case.revision()

    async with (
        stack.mcp(person.token(cases=[case])) as first,
        stack.mcp(person.token(cases=[case])) as second,
    ):
        ours = await first.call(
            "begin_change_group",
            case_id=case.id,
            expected_working_revision=start,
            title="Brakes and scanner",
            operations=[
                claim("The brakes hold on a 5 % slope", "S1", ref="$brakes"),
                solution("Scanner trial 12, table 3", "G2"),
            ],
        )
        theirs = {
            "case_id": case.id,
            "title": "Tidy up",
            "operations": [
                claim("Brakes hold on the 5 % slope.", "G3", ref="$again"),
                remove(made["$only"]),
                reword("G2", "The scanner detects a leg 30 mm wide."),
            ],
        }
        stale = await second.refused(
            "begin_change_group", expected_working_revision=start, **theirs
        )
        assert (stale["code"], stale["current_working_revision"]) == ("stale-revision", start + 1)
        [change] = stale["changes"]
        assert change["group_id"] == ours["group_id"]
        assert ours["created"]["$brakes"] in change["elements"]

        seen = await second.call("get_element", case_id=case.id, element_id=ours["ids"][0])
        assert seen["text"] == "The brakes hold on a 5 % slope"
        theirs = await second.call(
            "begin_change_group", expected_working_revision=start + 1, **theirs
        )
        seen = await first.call("get_element", case_id=case.id, element_id="G2")
        assert (seen["text"], seen["view"]) == ("The scanner detects a leg 30 mm wide.", "working")

        found = await first.call("get_findings", case_id=case.id, severity="problem", new=True)
        both = {ours["group_id"], theirs["group_id"]}
        named = {finding["check"]: set(finding["groups"]) for finding in found["items"]}
        assert named == {
            "duplicate-claim": both,
            "evidence-claim-reworded": both,
            "strategy-without-support": {theirs["group_id"]},
        }
        assert set(named) <= {finding["check"] for finding in theirs["findings"]}
        for agent, staged in ((first, ours), (second, theirs)):
            await agent.call(
                "submit_change_group",
                case_id=case.id,
                group_id=staged["group_id"],
                expected_working_revision=case.revision(),
            )

    assert case.export() == before
    working = texts(case), links(case)
    plan = case.plan()
    assert plan["required_approvals"] == ["atomic-commit-approval", "accept-new-problems"]
    covered = ["schema_version", "case_id", "accepted_version", "project_state_digest"]
    covered += ["result_digest", "group_digests", "required_approvals", "expires_at"]
    assert plan["plan_digest"] == sha256(rfc8785.dumps({name: plan[name] for name in covered}))

    staged = everything(case)
    stack.restart(signal.SIGKILL)
    assert everything(case) == staged

    assert case.apply(plan)["passed"]
    after = case.export()
    assert (sha256(before), sha256(after)) == (plan["project_state_digest"], plan["result_digest"])
    assert patched(before.decode(), plan["diff"]) == after.decode()
    assert (texts(case, "accepted"), links(case, "accepted")) == working
    assert case.get("draft")["groups"] == []
    assert case.export(version=1) == ROBOT.read_bytes()

    promoted = everything(case)
    stack.restart()
    assert everything(case) == promoted


async def test_of_twenty_clients_racing_on_one_revision_exactly_one_wins(stack):
    person = stack.person()
    case = person.import_case(ROBOT)
    tokens = [person.token("personal", [case]) for _ in range(20)]
    async with httpx.AsyncClient(base_url=person.http.base_url, trust_env=False) as http:
        responses = await asyncio.gather(
            *(
                http.post(
                    f"cases/{case.id}/draft/groups",
                    headers={"Authorization": f"Bearer {token}"},
                    json={
                        "title": "Race",
                        "expected_working_revision": 0,
                        "operations": [claim(f"Claim {number} holds")],
                    },
                )
                for number, token in enumerate(tokens)
            )
        )
    assert sorted(response.status_code for response in responses) == [200] + [409] * 19
    assert {r.json()["code"] for r in responses if r.status_code == 409} == {"stale-revision"}
    assert (case.revision(), len(case.get("draft")["groups"])) == (1, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROBOT.read_bytes().replace(b"</claim>", b"</clam>", 1), "clam"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DTD"),
        (b"<html><body/></html>", "SACM"),
        (b"", "empty"),
    ],
    ids=["malformed", "dtd", "foreign", "empty"],
)
def test_an_unreadable_file_is_refused_with_its_cause(stack, content, cause):
    person = stack.person()
    response = person.http.post("/cases", files={"file": ("case.xml", content)})
    assert cause in refusal(response, 422, "unreadable-file")["detail"]
    assert person.http.get("/cases").json()["total"] == 0


@pytest.mark.parametrize(
    ("operations", "status", "index", "cause"),
    [
        ([claim("Fine"), claim("Lost", "G404")], 422, 1, "G404"),
        ([claim("Lost", "$never")], 422, 0, "$never"),
        ([claim("Fine"), {"type": "Explode"}], 422, 1, "Explode"),
        ([claim("Fine", colour="red")], 422, 0, "colour"),
        ([claim("  ")], 422, 0, "text"),
        ([claim("Bell \x07"), claim("Fine")], 422, 0, "U+0007"),
        (["CreateClaim"], 422, 0, "Operation 0"),
        ([claim("x" * 20_001)], 413, 0, "20000"),
        ([claim("Many")] * 1_001, 413, None, "1,000"),
    ],
    ids=["id", "ref", "type", "key", "blank", "control", "string", "long", "many"],
)
def test_a_bad_batch_names_its_cause_and_changes_nothing(stack, operations, status, index, cause):
    case = stack.person().import_case(ROBOT)
    before = everything(case)
    response = attempt(case, "draft/groups", title="Bad", operations=operations)
    problem = refusal(response, status, "too-large" if status == 413 else "invalid-operation")
    assert (problem.get("index"), cause in problem["detail"]) == (index, True), problem
    assert everything(case) == before
    assert case.stage(claim("Next"))["ids"] == ["G5"]


def test_a_repeated_key_gets_the_first_answer_and_changes_nothing(stack):
    person = stack.person()
    case = person.import_case(ROBOT)
    body = {"title": "Once", "operations": [claim("Once")], "idempotency_key": "k"}
    first = case.revise("draft/groups", expected_working_revision=0, **body)
    case.stage(claim("Meanwhile"))
    assert case.revise("draft/groups", expected_working_revision=0, **body) == first
    assert case.revision() == 2
    other = attempt(case, "draft/groups", **body | {"title": "Twice"})
    refusal(other, 409, "idempotency-key-reused")
    as_token = case.as_(stack.bearer(person.token("personal")))
    assert as_token.revise("draft/groups", **body)["working_revision"] == 3


def test_a_new_case_is_sacm_2_3(stack):
    case = stack.person().new_case("Lift <controller> & doors")
    promote(case, {"type": "CreateClaim", "text": "The lift is safe to ride"})
    argument = sacm.read(case.export()).argument
    assert (argument.dialect, argument.name) == ("omg23", "Lift <controller> & doors")
    assert argument.statement("G1") == "The lift is safe to ride"


@hosted_only
def test_a_case_of_ten_thousand_elements_far_outgrows_one_broker_message(stack):
    goals = [
        Element(f"G{n}", "goal", "M1", f"G{n}", f"Function {n} meets requirement {n} in each mode")
        for n in range(1, 10_001)
    ]
    ends = [(f"G{(n + 2) // 4}", f"G{n}") for n in range(2, 10_001)]
    support = [Link(link_id("supported_by", *pair), "supported_by", *pair) for pair in ends]
    content = sacm.compose(Argument.of("Large", "omg23", goals, support, [Module("M1", "All")]))
    assert len(content) > 3 * 2**20
    case = stack.person().import_case(content)
    assert case.export() == content
    promote(case, reword("G9999", "Function 9999 is reworded"), claim("One more", "G10000"))
    assert case.get("elements", view="accepted")["total"] == 10_001
    assert [e["id"] for e in case.get("elements", query="REWORDED 9999")["items"]] == ["G9999"]
