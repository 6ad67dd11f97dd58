"""What the client commands say about whether a case holds, against a real server."""

import pytest

from tests.integration.assessing import judge, raise_finding
from tests.integration.cli.test_cli import Terminal
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.writing import claim, evidence, remove, reword, solution

pytestmark = embedded_only

CHALLENGE = (
    claim("The door switch welds shut in frost.", None, ref="$frost"),
    {"type": "AddChallenge", "parent": "G1", "child": "$frost"},
)


@pytest.fixture
def terminal(stack, tmp_path):
    person = stack.person("approver")
    token = person.token("personal")
    return Terminal(tmp_path, person, CASEWRIGHT_URL=stack.web_url, CASEWRIGHT_TOKEN=token)


@pytest.fixture
def case(terminal):
    """Supported at version 2: G1 on Sn1."""
    case = terminal.person.new_case("Lift")
    top = claim("The lift never moves with a door open.", None, ref="$top")
    accept(case, top, solution("Interlock test report 4, table 2.", "$top"))
    return case


def accept(case, *operations):
    case.submit(case.stage(*operations))
    case.apply(case.plan())


def test_a_pipeline_is_judged_on_what_was_approved(terminal, case):
    require = ("status", "Lift", "--require", "supported")
    assert "draft were promoted" not in terminal.run(*require).text
    accept(case, *CHALLENGE)
    resolve = {"parent": "G1", "child": "G2", "state": "resolved", "reason": "It is heated."}
    case.stage({"type": "SetChallengeState", **resolve})

    shown = terminal.run(*require, status=1).text
    assert "Status of accepted version 3: in doubt" in shown
    assert "The challenge G2 to G1 is open" in shown
    assert "Status if the whole draft were promoted: supported" in shown
    assert shown.endswith("Failed: the required status is supported, but G1 is in doubt.\n")
    shown = terminal.run(*require, "--view", "working").text
    assert "Status of accepted version 3: in doubt" in shown
    assert "not yet approved" in shown
    assert "in doubt" in terminal.run("cases").text


def test_a_requirement_never_passes_for_want_of_something_to_judge(terminal, case):
    require = ("status", "--require", "supported")
    assert "name the case" in terminal.run(*require, status=2).text
    assert "empty" in terminal.run(*require, "Lift", "--at-baseline", "", status=2).text
    assert "no top claim" in terminal.run(*require, "Lift", "--version", 1, status=1).text


def test_an_assessor_gets_the_accepted_status_alone(stack, terminal, case):
    assessor = stack.person("assessor")
    case.add_member(assessor, "assessor")
    case.stage(*CHALLENGE)
    token = {"CASEWRIGHT_TOKEN": assessor.token("personal", access="read")}
    shown = terminal.run("status", "Lift", "--require", "supported", **token).text
    assert "draft" not in shown.lower()
    terminal.run("status", "Lift", "--view", "working", status=2, **token)


def test_a_baseline_keeps_its_suspect_claims_which_an_export_leaves_behind(terminal, case):
    accept(case, {"type": "CreateTerm", "name": "door", "text": "A landing door."})
    accept(case, {"type": "UpdateTerm", "element": "T1", "text": "A landing door or a car door."})
    ok(case.request("POST", "baselines", json={"name": "Submitted", "version": 4}))
    claims = {each["element"]: each["digest"] for each in case.get("impact")["items"]}
    ok(case.request("POST", "impact/clear", json={"claims": claims, "reason": "Both tested."}))

    then = ("Lift", "--at-baseline", "Submitted")
    assert "0 suspect claims" in terminal.run("impact", "Lift").text
    shown = terminal.run("impact", *then, status=1).text
    assert "G1 > T1" in shown
    assert "The status of that version is in doubt." in shown
    assert "G1 is suspect" in terminal.run("status", *then, "--require", "supported", status=1).text
    assert terminal.run("export", "Lift").stderr == b""
    exported = terminal.run("export", *then)
    assert exported.stdout == case.export()
    [warning] = exported.stderr.decode().splitlines()
    assert "1 suspect claim stays behind (G1)" in warning


@pytest.mark.parametrize("way", ["draft", "revert", "file"])
def test_a_doubt_is_lifted_only_by_a_yes_of_its_own(terminal, case, way):
    (terminal.folder / "old.xml").write_bytes(case.export())
    accept(case, *CHALLENGE)
    command = {
        "draft": ("promote", "Lift"),
        "revert": ("revert", "Lift", 2),
        "file": ("promote", "Lift", "--file", "old.xml", "--base-version", 3),
    }[way]
    if way == "draft":
        case.submit(case.stage(remove("G2"), title="Tidy"))
    password = terminal.person.password

    shown = terminal.run(*command, answers=["y", password], status=1).text
    assert shown.index("G1, a top claim: from in doubt to supported") < shown.index("@@")
    assert "The challenge is removed." in shown
    assert "Lift the 1 doubt listed above? (accept-lifted-doubt)" in shown
    assert case.get()["accepted_version"] == 3
    terminal.run(*command, answers=["y", "y", password])
    assert "Lifted doubt: The challenge G2 to G1 is open" in terminal.run("history", "Lift").text


def test_history_names_the_problems_that_were_accepted(terminal, case):
    accept(case, {"type": "SetDefeated", "element": "Sn1"})
    last = terminal.run("history", "Lift").text.splitlines()[-1].strip()
    assert last.startswith("Accepted problem: G1 rests on Sn1")


def test_a_stale_file_is_refused_with_what_it_would_undo(terminal, case):
    (terminal.folder / "old.xml").write_bytes(case.export().replace(b"table 2", b"table 3"))
    accept(case, reword("G1", "The lift never starts with a door open."), *CHALLENGE)
    shown = terminal.run("promote", "Lift", "--file", "old.xml", status=2).text
    for expected in ("its base is version 2", "version 3  Add goal G2", "`--base-version 3`"):
        assert expected in shown
    assert "--file" in terminal.run("promote", "Lift", "--base-version", 3, status=2).text
    assert case.get()["accepted_version"] == 3


def test_an_assessment_gates_a_release_and_goes_out_in_a_package(stack, terminal, case):
    accept(case, evidence(digest=(held := case.upload(b"Figures", "figures.txt"))))
    assessor = case.add_member(stack.person(), "assessor")
    assert "1 not assessed" in terminal.run("assessment", "Lift", status=1).text
    ok(judge(assessor, "G1"))
    terminal.run("assessment", "Lift")
    ok(raise_finding(assessor, "G1", "Frost was not tried"))
    assert "NC-1 on G1 (major)  Frost" in terminal.run("assessment", "Lift", status=1).text

    export = ("export", "Lift", "--format", "package", "--withhold")
    assert f"withheld  {held[7:19]}" in terminal.run(*export, held, "--dry-run").text
    terminal.run(*export, "", status=2)
    terminal.run(*export, held, "-o", "lift.zip")
    verified = terminal.run("verify", "lift.zip").text
    assert ("1 verdict, 1 nonconformity" in verified, f"figures.txt {held}" in verified) == (
        True,
        True,
    )
