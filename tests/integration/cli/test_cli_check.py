"""`casewright check`, which needs no server."""

import json
import os
import subprocess

import pytest

from casewright_core.checks import CHECKS
from tests.integration.processes import CASEWRIGHT, environment

CASE = """<?xml version="1.0" encoding="UTF-8"?>
<sacm:AssuranceCasePackage xmlns:sacm="http://www.omg.org/spec/SACM/20220301"
    xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:id="lift">
  <argumentPackage xmi:id="doors">
    <argumentElement xmi:type="sacm:Claim" xmi:id="G1"><description><content>
      <value lang="en" content="The lift never moves with a door open."/>
    </content></description></argumentElement>
    {}
  </argumentPackage>
</sacm:AssuranceCasePackage>
"""
LOOP = '<argumentElement xmi:type="sacm:AssertedInference" xmi:id="i" source="G1" target="G1"/>'
EVIDENCE = """<argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn1"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="e" source="Sn1" target="G1"/>"""
CHALLENGE = """<argumentElement xmi:type="sacm:Claim" xmi:id="G2"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="c" isCounter="true"
      source="G2" target="G1"/>"""
UNDEVELOPED = """<argumentElement xmi:type="sacm:Claim" xmi:id="G3"
      assertionDeclaration="needsSupport"/>"""


@pytest.fixture
def check(tmp_path):
    def run(content, *options, name="lift doors.xml", **env):
        if content is not None:
            (tmp_path / name).write_text(content)
        command = [CASEWRIGHT, "check", name, *options]
        options = {"cwd": tmp_path, "env": environment(**env)}
        return subprocess.run(command, capture_output=True, text=True, **options)

    return run


def test_advisories_alone_pass_and_every_check_is_named(check):
    done = check(CASE.format(""))
    assert done.returncode == 0
    assert "lift doors.xml:5: advisory: " in done.stdout
    assert "0 problems" in done.stdout
    assert all(id in done.stdout for id in CHECKS)


def test_a_problem_fails_with_its_line(check):
    done = check(CASE.format(LOOP), "--format", "json")
    assert done.returncode == 1
    report = json.loads(done.stdout)
    problems = [f for f in report["findings"] if f["severity"] == "problem"]
    assert [(f["check"], f["line"]) for f in problems] == [("support-cycle", 5)]
    assert report["counts"]["problems"] == 1
    assert report["checks_run"] == list(CHECKS)


def test_sarif_places_each_result_and_names_its_rule(check):
    done = check(CASE.format(LOOP), "--format", "sarif")
    assert done.returncode == 1
    log = json.loads(done.stdout)
    assert log["version"] == "2.1.0"
    [run] = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in run["results"])
    [error] = (result for result in run["results"] if result["level"] == "error")
    assert error["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "lift%20doors.xml"},
        "region": {"startLine": 5},
    }


def test_a_case_without_problems_is_not_called_clean_unless_it_is_supported(check):
    done = check(CASE.format(EVIDENCE + CHALLENGE))
    assert done.returncode == 0
    assert "The challenge G2 to G1 is open" in done.stdout
    last = done.stdout.splitlines()[-1]
    assert "0 problems" in last
    assert last.endswith("Its status is in doubt.")


@pytest.mark.parametrize(
    ("more", "required", "status"),
    [
        ("", "supported", 0),
        (UNDEVELOPED, "supported", 1),
        (CHALLENGE, "incomplete", 1),
        (CHALLENGE, "in_doubt", 0),
        (LOOP, "defeated", 1),
    ],
    ids=["met", "second top claim", "worse", "equal", "problem"],
)
def test_require_fails_on_any_top_claim_that_is_worse(check, more, required, status):
    done = check(CASE.format(EVIDENCE + more), "--require", required)
    assert done.returncode == status
    assert done.stdout.splitlines()[-1].startswith("Failed") == (status == 1 and more != LOOP)


def test_a_failed_requirement_is_plain_in_json_and_sarif(check):
    content = CASE.format(EVIDENCE + CHALLENGE)
    done = check(content, "--require", "supported", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"], report["status"]) == (1, False, "in_doubt")
    assert [(each["id"], each["line"]) for each in report["top_claims"]] == [("G1", 5)]
    assert [(c["cause"], c["path"]) for c in report["status_causes"]] == [
        ("challenge-open", ["G1"])
    ]
    assert (report["status_counts"]["in_doubt"], report["counts"]["problems"]) == (1, 0)

    for options, level in ((["--require", "supported"], "error"), ([], "warning")):
        [run] = json.loads(check(content, "--format", "sarif", *options).stdout)["runs"]
        levels = {result["ruleId"]: result["level"] for result in run["results"]}
        assert (levels["top-claim-status"], levels["status-cause"]) == (level, "note")


def test_a_case_with_no_top_claim_is_incomplete(check):
    content = CASE.format("").replace("sacm:Claim", "sacm:ArtifactReference")
    done = check(content, "--require", "supported")
    assert (done.returncode, "but there is no top claim" in done.stdout) == (1, True)
    [run] = json.loads(check(content, "--require", "supported", "--format", "sarif").stdout)["runs"]
    assert [r["ruleId"] for r in run["results"] if r["level"] == "error"] == ["top-claim-status"]
    assert run["properties"]["status"] == "incomplete"


def test_a_finding_about_terms_has_their_line(check):
    term = '<terminologyElement xmi:type="sacm:Term" xmi:id="{}" value="door"/>'
    terms = f'<terminologyPackage xmi:id="t">{term.format("T1")}{term.format("T2")}'
    end = "</argumentPackage>"
    content = CASE.format("").replace(end, f"{end}\n{terms}</terminologyPackage>")
    [line] = (line for line in check(content).stdout.splitlines() if "[duplicate-term]" in line)
    assert line.startswith("lift doors.xml:10: problem: ")
    [run] = json.loads(check(content, "--format", "sarif").stdout)["runs"]
    [result] = (each for each in run["results"] if each["ruleId"] == "duplicate-term")
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": 10}


def test_an_unreadable_file_is_2_in_every_format(check):
    missing = check(None)
    assert (missing.returncode, missing.stdout) == (2, "")
    assert "lift doors.xml cannot be read" in missing.stderr
    broken = CASE.format("<unclosed>")
    as_json, as_sarif = check(broken, "--format", "json"), check(broken, "--format", "sarif")
    assert (as_json.returncode, as_sarif.returncode) == (2, 2)
    assert (json.loads(as_json.stdout)["code"], json.loads(as_json.stdout)["line"]) == (
        "unreadable-file",
        9,
    )
    [run] = json.loads(as_sarif.stdout)["runs"]
    assert run["invocations"][0]["executionSuccessful"] is False
    assert "results" not in run


def test_uses_is_followed_into_folders_and_a_finding_is_placed_in_its_own_file(check, tmp_path):
    (tmp_path / "car").mkdir()
    (tmp_path / "car/main.yaml").write_text("# The car\nG2:\n  text: It stops\n  supportedBy: Sn7")
    index = "module: {name: Lift, uses: [car/main.yaml]}\nG1: {text: It is safe, supportedBy: G2}"
    run = json.loads(check(index, "--format", "sarif", name="index.yaml").stdout)["runs"][0]
    [found] = (each for each in run["results"] if each["ruleId"] == "unresolved-reference")
    place = found["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("car/main.yaml", 2)
    assert 'G2 at line 4 of car/main.yaml names "Sn7"' in found["message"]["text"]
    hashes = [each["partialFingerprints"]["primaryLocationLineHash"] for each in run["results"]]
    assert len(set(hashes)) == len(hashes) > 1

    (tmp_path / "car/main.yaml").write_text("G2: {text: It stops}\nG3: [")
    assert check(None, name="index.yaml").stderr.startswith("car/main.yaml:3: Error")


def test_uses_is_not_followed_out_of_the_folder(check, tmp_path, tmp_path_factory):
    (secret := tmp_path_factory.mktemp("other") / "keys.yaml").write_text("G2: {text: Hush}")
    (tmp_path / "link.yaml").symlink_to(secret)
    index = f"module: {{name: L, uses: ['{secret}', link.yaml]}}\nG1: {{supportedBy: G2}}"
    [missing, *_] = json.loads(check(index, "--format", "json", name="i.yaml").stdout)["warnings"]
    assert "not uploaded (2)" in missing


def test_a_terminal_that_cannot_show_a_name_still_gets_the_report(check):
    done = check(CASE.format(""), name="昇降機.xml", PYTHONIOENCODING="ascii")
    assert done.returncode == 0, done.stderr
    assert r"\u6607\u964d\u6a5f.xml:5" in done.stdout


def test_no_server_library_is_imported(check):
    done = check(CASE.format(""), PYTHONPROFILEIMPORTTIME=1)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "lxml" in imported
    servers = {"fastapi", "starlette", "uvicorn", "httpx2", "sqlalchemy", "nats", "redis", "mcp"}
    assert not imported & servers


def test_output_that_nobody_reads_is_not_taken_for_problems(tmp_path):
    (tmp_path / "case.xml").write_text(CASE.format(""))
    unread, output = os.pipe()
    os.close(unread)
    command = [CASEWRIGHT, "check", tmp_path / "case.xml"]
    done = subprocess.run(command, stdout=output, env=environment(PYTHONUNBUFFERED="1"))
    os.close(output)
    assert done.returncode == 2
