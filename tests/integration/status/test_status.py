"""Whether a case holds, through the API: now, in a plan, and as it stood before."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from casewright_core.approval.bundle import verify
from casewright_wire.messages import cases, reports
from casewright_wire.messages.impact import GetStatus
from tests.integration.clients import ok
from tests.integration.in_process import Services
from tests.integration.observing import attempt, diagnostics, promote, ready, refusal, try_plan
from tests.integration.status.test_impact import Pipeline, clear, suspects
from tests.integration.writing import (
    challenge,
    claim,
    evidence,
    operation,
    remove,
    reword,
    settle,
    solution,
)
from tests.unit.status.cases import hoist

UPHELD = challenge("G2", "G9", "upheld")
USUAL = ["atomic-commit-approval", "accept-new-problems"]


@pytest.fixture
def case(stack):
    return stack.admin.import_case(hoist())


def status(case, **asked):
    return case.get("status", **asked)["status"]


def upload(case, content, **fields):
    return case.request("POST", "plans", files={"file": ("hoist.xml", content)}, data=fields)


def test_a_defeat_shows_in_the_draft_then_the_plan_and_outlasts_clearing(stack, case):
    assessor = case.add_member(stack.person(), "assessor")
    assert case.created["status"] == "supported"
    ready(case, *UPHELD)
    assert (status(case), status(case, view="accepted")) == ("undermined", "supported")
    assert status(assessor) == assessor.get()["status"] == "supported"
    refusal(assessor.request("GET", "status", params={"view": "working"}), 403, "forbidden")

    plan = case.plan()
    assert [(c["element"], c["before"], c["after"]) for c in plan["status_changes"]] == [
        ("G1", "supported", "undermined"),
        ("G2", "supported", "defeated"),
    ]
    case.apply(plan)
    [named] = case.get("history")["items"][-1]["details"]["accepted_problems"]
    assert (named["check"], named["message"]) == (
        "rests-on-defeated",
        plan["findings"][0]["message"],
    )

    ok(clear(case, *suspects(case).values()))
    assert suspects(case) == {}
    assert [listed.created["status"] for listed in assessor.client.cases()] == ["undermined"]
    [cause] = assessor.get("status")["items"]
    assert (cause["path"], cause["challenger"]) == (["G1", "G2"], "G9")
    assert assessor.get("elements/G1")["status_causes"] == [cause]


def test_suspicion_holds_a_claim_in_doubt_until_the_last_is_cleared(case):
    promote(case, reword("C1", "Lifts of up to 40 m."))
    seen = suspects(case)
    ok(clear(case, seen["G1"]))
    assert (case.get()["status"], status(case)) == ("in_doubt", "in_doubt")
    assert [cause["subject"] for cause in case.get("status")["items"]] == ["G2"]
    for format in ({}, {"format": "sacm23"}):
        losses = json.loads(
            case.request("GET", "export", params=format).headers["Casewright-Losses"]
        )
        assert losses[0].startswith("1 suspect claim stays behind (G2).")
    ok(clear(case, seen["G2"]))
    assert (case.get()["status"], status(case)) == ("supported", "supported")
    assert case.get("export/losses")["losses"] == []


@pytest.mark.parametrize("way", ["promotion", "revert", "revised file", "edit"])
def test_no_way_to_accepted_lifts_a_doubt_unasked(case, way):
    clean = case.export()
    promote(case, *UPHELD)
    if way == "edit":
        edit = {"operations": [remove("G9", descendants=True)], "granted_approvals": USUAL}
        refused = attempt(case, "edits", **edit)
        plan = refused.json()
    else:
        if way == "promotion":
            ready(case, remove("G9", descendants=True), title="Tidy")
        plan = (
            ok(upload(case, clean, base_version=2))
            if way == "revised file"
            else case.plan(**({"revert_to": 1} if way == "revert" else {}))
        )
        refused = try_plan(case, plan, granted_approvals=USUAL)
    assert diagnostics(refused) == ["missing-required-approval"]
    assert plan["required_approvals"] == ["atomic-commit-approval", "accept-lifted-doubt"]
    assert [(d["cause"], d["challenger"]) for d in plan["lifted_doubts"]] == [
        ("challenge-upheld", "G9")
    ]
    assert status(case, view="accepted") == "undermined"

    if way == "edit":
        ok(attempt(case, "edits", **edit | {"granted_approvals": plan["required_approvals"]}))
    else:
        case.apply(plan)
    assert case.get("history")["items"][-1]["details"]["lifted_doubts"] == plan["lifted_doubts"]
    bundle = case.request("GET", "bundle").content
    assert verify(io.BytesIO(bundle), None).versions == 3
    assert (
        b"Objection G9 holds"
        in zipfile.ZipFile(io.BytesIO(bundle)).read("log.jsonl").splitlines()[-1]
    )


def test_a_pipeline_renews_a_date_only_with_that_solutions_own_new_digest(stack, case):
    dated = evidence(number=1, valid_until="2099-01-01")
    promote(case, dated, solution("Type test", "G2"), evidence("Sn2", 1))
    pipeline = Pipeline(stack, case)
    ok(pipeline.grant(elements=["Sn1", "Sn2"]))
    for operations in (
        [evidence(valid_until="2100-01-01"), evidence("Sn2", 2)],
        [evidence(valid_until="")],
    ):
        problem = refusal(pipeline.apply(*operations), 403, "human-approval-required")
        assert "(Sn1)" in problem["detail"]
        case.revise("draft/discard")
    ok(pipeline.apply(evidence(number=2, valid_until="2100-01-01")))
    assert status(case) == "in_doubt"
    # The digest that a revert brings back is no new evidence.
    promote(case, evidence(number=3, valid_until="2020-01-01"))
    assert [doubt["subject"] for doubt in case.plan(revert_to=3)["lifted_doubts"]] == ["Sn1"]


@pytest.mark.parametrize("between", [evidence(number=2), evidence(digest="")])
def test_a_pipeline_cannot_renew_a_digest_by_way_of_another(stack, case, between):
    promote(case, evidence(number=1, valid_until="2099-01-01"))
    pipeline = Pipeline(stack, case)
    ok(pipeline.grant(elements=["Sn1"], uses=5))
    ok(pipeline.apply(between))
    again = evidence(number=1, valid_until="2100-01-01")
    assert "(Sn1)" in refusal(pipeline.apply(again), 403, "human-approval-required")["detail"]
    [lifted] = case.plan()["lifted_doubts"]
    assert "valid until 2099-01-01. It is now valid until 2100-01-01" in lifted["detail"]
    case.revise("draft/discard")
    # Going back to an earlier build's file is no renewal if it keeps its date.
    ok(pipeline.apply(evidence(number=1)))


def test_a_dated_solution_that_is_made_again_is_known_once(case):
    def lifted(*operations):
        ready(case, *operations)
        case.apply(plan := case.plan())
        return [doubt["subject"] for doubt in plan["lifted_doubts"]]

    record = {"number": 1, "location": "trial.pdf"}
    assert lifted(evidence(**record, valid_until="2099-01-01")) == lifted(remove("Sn1")) == []
    assert lifted(solution("Later trial", "G2"), evidence("Sn2", 2, location="trial.pdf")) == []
    assert lifted(solution("The trial", "G2"), evidence("Sn3", **record)) == ["Sn3"]
    assert lifted(solution("The trial, part 2", "G1"), evidence("Sn4", 1)) == []


def test_a_plan_ends_when_evidence_expires(tmp_path):
    (tmp_path / "hoist.xml").write_bytes(hoist())
    with Services(tmp_path) as services:
        services.time = datetime.now(UTC).replace(microsecond=0)
        case, expiry = services.import_case(tmp_path / "hoist.xml"), timedelta(minutes=5)
        case.ready(evidence(valid_until=(services.time + expiry).isoformat()))
        case.apply(case.plan())
        case.ready(remove("Sn1"), solution("Type test", "G2"))
        plan = case.plan()
        assert (plan.lifted_doubts, plan.expires_at) == ([], services.time + expiry)
        services.time += expiry
        assert [each.code for each in case.apply(plan).diagnostics] == ["plan-expired"]
        assert [doubt.subject for doubt in case.plan().lifted_doubts] == ["Sn1"]


def test_a_file_as_close_to_an_earlier_version_as_to_the_latest(case):
    exported = case.export()
    promote(case, reword("C1", "Lifts of up to 3 m."), reword("Sn1", "Brake trial, table 3."))
    # It agrees with the latest in one change, and with the first in the other.
    assert refusal(upload(case, edited(exported)), 409, "stale-file")["base_version"] == 1
    rewritten = case.export().replace(b"3 m", b"2 m").replace(b"table 3", b"table 4")
    [warning] = ok(upload(case, rewritten))["warnings"]
    assert "after version 1. It overwrites: Change text of context C1 (version 2)" in warning
    assert ok(upload(case, rewritten, base_version=2))["warnings"] == []
    assert ok(upload(case, case.export().replace(b"5 mm", b"6 mm")))["warnings"] == []


def test_a_value_that_is_not_understood_does_not_leave_unnamed(stack):
    odd = hoist().replace(b'xmi:id="G2"', b'xmi:id="G2" assertionDeclaration="refuted"')
    case = stack.admin.import_case(odd)
    assert case.created["status"] == "in_doubt"
    [lifted] = ok(upload(case, hoist()))["lifted_doubts"]
    assert (lifted["cause"], lifted["subject"]) == ("unknown-value", "G2")


def test_renumbering_the_claims_in_a_revised_file_sheds_no_suspicion(case):
    revised = case.export().replace(b"4 m", b"40 m").replace(b"G1", b"G10").replace(b"G2", b"G20")
    case.apply(ok(upload(case, revised)))
    assert [each["name"] for each in suspects(case).values()] == ["G10", "G20"]


def test_a_file_is_stale_although_it_edits_the_same_record_as_a_later_version(case):
    promote(case, evidence(number=1, owner="Lab A", valid_until="2099-01-01"))
    exported = case.export().replace(b"Lab A", b"Lab B")
    promote(case, evidence(number=2, valid_until="2020-01-01"))
    refusal(upload(case, exported), 409, "stale-file")


def edited(content):
    assert b"table 2" in content
    return content.replace(b"table 2", b"table 3")


def test_an_old_export_cannot_undo_what_was_accepted_since(case):
    promote(case, claim("The rope holds"), solution("Rope test", "G3"))
    exported = edited(case.export())
    promote(case, *UPHELD)
    promote(case, reword("C1", "Lifts of up to 3 m."))

    for fields in ({}, {"base_version": 2}):
        problem = refusal(upload(case, exported, **fields), 409, "stale-file")
        assert (problem["base_version"], problem["accepted_version"]) == (2, 4)
        assert {"G9", "C1"} <= {each["id"] for each in problem["undoes"]}
        assert "version 2" in problem["detail"]
        assert "G9" in problem["detail"]
    refusal(upload(case, exported, base_version=5), 404, "not-found")
    refusal(upload(case, exported, base_version="two"), 422, "invalid-request")
    assert ok(upload(case, exported, base_version=4))["lifted_doubts"]
    # One that holds all that came since undoes nothing, wherever it is said to come from.
    for fields in ({}, {"base_version": 1}):
        assert len(ok(upload(case, edited(case.export()), **fields))["changes"]) == 1


@pytest.mark.parametrize(
    "since",
    [
        [remove("Sn2")],
        [evidence(valid_until="2020-01-01")],
        [operation("SetDefeated", "G2")],
        [settle("G2", "G9", "upheld")],
        [operation("RemoveTerm", "T1")],
    ],
    ids=lambda since: since[0]["type"],
)
def test_the_smallest_later_change_makes_a_file_stale_until_it_is_reverted(case, since):
    term = operation("CreateTerm", name="SWL", text="2 t")
    promote(case, solution("Type test", "G2"), term, *challenge("G2", "G9"))
    exported = edited(case.export())
    promote(case, *since)
    assert refusal(upload(case, exported), 409, "stale-file")["base_version"] == 2
    case.apply(case.plan(revert_to=2))
    ok(upload(case, exported))


def test_a_version_and_a_baseline_keep_the_status_that_they_had(case):
    promote(case, reword("Sn1", "Another trial"))
    ok(case.request("POST", "baselines", json={"name": "Submitted"}))
    named = case.get("status"), case.get("impact")["items"]
    ok(clear(case, *suspects(case).values()))
    promote(case, reword("C1", "Any height"))
    ok(case.request("POST", "baselines", json={"name": "Named late", "version": 2}))

    def then(**when):
        return case.get("status", **when)["items"], case.get("impact", **when)["items"]

    assert then(at_baseline="submitted") == (named[0]["items"], named[1]) != ([], [])
    assert then(version=1) == then(version=2) == then(at_baseline="Named late") == ([], [])
    assert then(version=3) == (case.get("status")["items"], case.get("impact")["items"])
    for wrong, refused in (
        ({"version": 4}, (404, "not-found")),
        ({"at_baseline": "None such"}, (404, "not-found")),
        ({"at_baseline": "Submitted", "version": 3}, (422, "invalid-request")),
        ({"version": 2, "view": "working"}, (422, "invalid-request")),
    ):
        refusal(case.request("GET", "status", params=wrong), *refused)


def test_readers_beside_a_writer_each_get_the_status_of_their_revision(case):
    expected = {case.revision(): "supported"}

    def write():
        for number in range(6):
            staged = case.stage(
                operation("SetDefeated", "G2") if number % 2 else claim(f"Point {number}")
            )
            expected[staged["working_revision"]] = "undermined" if number % 2 else "incomplete"
            expected[case.revise("draft/undo")["working_revision"]] = "supported"

    def read():
        seen = []
        while not writing.done() or not seen:
            seen.append(case.get("status"))
        return seen

    with ThreadPoolExecutor() as threads:
        writing = threads.submit(write)
        readers = [threads.submit(read) for _ in range(3)]
    writing.result()
    seen = {(each["working_revision"], each["status"]) for r in readers for each in r.result()}
    assert seen <= set(expected.items())


def test_the_clock_moves_the_present_status_and_no_past_one(tmp_path):
    (tmp_path / "hoist.xml").write_bytes(hoist())
    with Services(tmp_path) as services:
        services.time = datetime.now(UTC) - timedelta(hours=3)
        case = services.import_case(tmp_path / "hoist.xml")
        case.ready(evidence(valid_until=(services.time + timedelta(hours=1)).isoformat()))
        case.apply(case.plan())
        case.call(reports.NameBaseline, name="In date")

        def statuses():
            past = case.call(GetStatus, at_baseline="In date").status
            return case.call(cases.GetCase).status, case.call(GetStatus).status, past

        assert statuses() == ("supported",) * 3
        services.time += timedelta(hours=2)
        assert statuses() == ("in_doubt", "in_doubt", "supported")
        services.time -= timedelta(hours=2)
        assert statuses() == ("supported",) * 3

        # The list does not need the materializer, and then never gives a status that has passed.
        services.time += timedelta(hours=2)
        services.transport.requests, services.transport.faults = 0, {1: "request lost"}
        assert case.call(cases.GetCase).status is None
        services.forget_snapshots()
        assert statuses() == ("in_doubt", "in_doubt", "supported")
