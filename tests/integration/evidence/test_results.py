"""Results that the server works out for itself, and a pipeline that keeps a case true."""

import pytest

from casewright_core.digests import digest
from tests.integration.cli.test_evidence_sync import Build
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready, refusal, try_plan
from tests.integration.status.test_impact import suspects
from tests.integration.writing import ROBOT, evidence, junit, solution

GOOD, BAD = junit(dry="pass", wet="pass"), junit(dry="pass", wet="failure")


@pytest.fixture
def case(stack):
    return stack.person("admin").import_case(ROBOT)


def record(case, id="Sn1", view="accepted"):
    return case.get(f"elements/{id}", view=view)["evidence"]


def status(case, id="G3"):
    return case.get(f"elements/{id}", view="accepted")["status"]


def test_the_callers_word_is_not_taken_for_a_file_that_the_case_has(case):
    bad, lie = case.upload(BAD), {"result": "passed", "summary": "All is well"}
    made = solution("Wet trials", "G2", digest=bad, criterion="junit:*wet", **lie)
    promote(case, evidence(digest=bad, **lie), made)
    for id, criterion, count in (("Sn1", "junit:*", 2), ("Sn2", "junit:*wet", 1)):
        assert [record(case, id)[name] for name in ("criterion", "result", "summary")] == [
            criterion,
            "failed",
            f"1 of {count} failed: wet",
        ]
    case.stage(evidence(**lie), evidence("Sn2", criterion="junit:*dry"))
    assert [record(case, id, "working")["result"] for id in ("Sn1", "Sn2")] == ["failed", "passed"]
    assert (status(case), status(case, "Sn1")) == ("undermined", "defeated")
    assert b"casewright.evidence.result" in case.export()


@embedded_only
def test_a_word_given_before_the_upload_or_in_a_revised_file_does_not_pass(case):
    early = ready(case, evidence(digest=digest(BAD), criterion="junit:*", result="passed"))
    case.upload(BAD)
    assert record(case, view="working")["result"] == "failed"
    alone = case.request("POST", "plans", json={"groups": [early["group_id"]]})
    assert "1 of 2 failed" in refusal(alone, 422, "invalid-request")["detail"]
    case.apply(case.plan())
    revision = case.revision()
    case.upload(BAD)
    assert (status(case), case.revision()) == ("undermined", revision)
    revised = {
        "file": (
            "case.xml",
            case.export().replace(b'"failed"', b'"passed"').replace(b">failed<", b">passed<"),
        )
    }
    assert (
        "is failed"
        in refusal(case.request("POST", "plans", files=revised), 422, "invalid-request")["detail"]
    )


@embedded_only
def test_a_file_that_failed_cannot_come_back_as_a_pass(case):
    for number, result in enumerate(["failed", "passed"]):
        promote(case, evidence(number=number, criterion="junit:*", result=result))
    ready(case, evidence(number=0, result="passed"))
    assert [doubt["cause"] for doubt in case.plan()["lifted_doubts"]] == ["result-failed"]


@pytest.fixture
def build(stack, tmp_path):
    made = Build(stack, tmp_path / "build")
    promote(made.case, evidence(location="junit.xml", criterion="junit:*"))
    made.grant("Sn1", "Sn2")
    seen = {id: each["digest"] for id, each in suspects(made.case).items()}
    ok(made.case.request("POST", "impact/clear", json={"claims": seen, "reason": "Set up"}))
    return made


@embedded_only
@pytest.mark.parametrize("options", [[], ["--upload"]])
def test_nights_of_a_pipeline(build, options):
    def night(**results):
        report = build.root / "junit.xml"
        report.write_bytes(junit(case.revision(), **results)) if results else report.unlink()
        done = build.command("evidence", "sync", "--promote", *options)
        assert build.waiting() == {}, done.stdout + done.stderr
        return done.returncode, status(case), bool(suspects(case))

    case, fine = build.case, (0, "supported", False)
    assert night(dry="pass", wet="pass") == fine
    assert night(dry="pass", wet="pass", ice="pass") == fine
    assert night(dry="pass", wet="failure", ice="pass") == (1, "undermined", True)
    assert "G2" not in suspects(case)
    assert night() == (1, "undermined", True)
    assert night(dry="pass", wet="pass", ice="pass") == fine
    assert night() == (1, "in_doubt", True)
    assert night(dry="failure") == (1, "undermined", True)
    assert night(dry="pass", wet="skipped") == (0, "in_doubt", True)
    assert suspects(case)["G3"]["reasons"][0]["detail"].endswith(
        "no longer run: brakes.ice, brakes.wet"
    )
    issues = case.get("evidence/Sn1/history")["items"][::-1][2:]
    assert (
        " ".join(each["result"] for each in issues)
        == "passed passed failed passed unknown failed passed"
    )
    assert {bool(each["file"]) for each in issues} == {bool(options)}


@embedded_only
def test_a_deleted_document_is_in_doubt_until_it_is_back(build):
    (build.root / "junit.xml").write_bytes(GOOD)
    (build.root / "two").unlink()
    assert build.command("evidence", "sync", "--promote", "--solution", "Sn1").returncode == 0
    assert build.command("evidence", "sync", "--promote").returncode == 1
    assert record(build.case, "Sn2")["summary"] == "The file cannot be read: there is no such file"
    assert status(build.case, "G2") == "in_doubt"
    assert build.sync(two="2.0").faults == 0
    assert (status(build.case, "Sn2"), suspects(build.case)) == ("supported", {})


@embedded_only
def test_a_standing_approval_covers_results_and_nothing_that_weakens_them(build):
    case, pipeline = build.case, build.pipeline.case
    promote(case, evidence(number=1, result="failed"))
    for change, words in (
        (evidence(criterion="junit:*dry"), "only a person changes `criterion`"),
        (evidence("Sn2", criterion="sarif:error"), "only a person changes `criterion`"),
        (evidence("Sn2", fresh_for="999d"), "only a person changes `fresh_for`"),
        (evidence(result="passed"), "only a person ends a failure"),
    ):
        plan = pipeline.plan(groups=[ready(pipeline, change)["group_id"]])
        assert words in refusal(try_plan(pipeline, plan), 403, "human-approval-required")["detail"]
        case.revise("draft/discard")

    # What a person failed waits for a person, and holds back no other failure.
    promote(case, evidence(digest=digest(GOOD), result="failed"))
    (build.root / "junit.xml").write_bytes(GOOD)
    (build.root / "two").write_bytes(BAD)
    assert build.command("evidence", "sync", "--promote").returncode == 1
    assert [record(case, id)["result"] for id in ("Sn1", "Sn2")] == ["failed", "failed"]
    assert (build.waits(), record(case, "Sn2")["criterion"]) == ([("Sn1", digest(GOOD))], "junit:*")


@embedded_only
async def test_a_folder_is_sent_and_judged_whole_but_not_what_an_agent_points_at(stack, build):
    case = build.case
    (build.root / "reports").mkdir()
    for name, content in (
        ("reports/a.xml", GOOD),
        ("reports/b.xml", junit(ice="error")),
        ("key", b"k"),
    ):
        (build.root / name).write_bytes(content)
    promote(case, evidence(location="reports/*.xml"))
    case.consent(mcp=True)
    async with stack.mcp(case.client.token()) as agent:
        group = {"title": "Cite", "operations": [solution("A key", "G2", location="key")]}
        await agent.call(
            "begin_change_group",
            case_id=case.id,
            expected_working_revision=case.revision(),
            **group,
        )
    done = build.command("evidence", "sync", "--upload", "--promote")
    assert "Sn3  key: not sent until a person accepts" in done.stdout
    assert case.request("GET", f"files/{digest(b'k')}").status_code == 404
    assert record(case)["summary"] == "1 of 3 failed: ice"
    assessor = case.add_member(stack.person(), "assessor")
    [first, _] = assessor.get(f"files/{record(case)['digest']}/contents")["members"]
    assert assessor.get(f"files/{first['digest']}/contents", tests=True)["tests"]["counts"] == {
        "passed": 2
    }
    token = assessor.client.token("personal")
    assert "failed" in build.command("evidence", "list", token=token).stdout
    assert build.run("evidence", "get", case.id, "Sn2", token=token).stdout == "2.0"
