"""An agent asks what blocks the top claim and mends it. A person approves, and the PDF agrees."""

from io import BytesIO

from pypdf import PdfReader

from casewright_core.status.values import in_words
from tests.integration.cli.test_cli import Terminal
from tests.integration.writing import ROBOT, solution
from tests.unit.report.reading import squeezed


def assert_the_report_agrees(case, status):
    """Its title page has the top claim's status and the counts, as `get_status` gave them."""
    page = PdfReader(BytesIO(case.export(format="pdf"))).pages[0]
    words, [top] = squeezed(page.extract_text()).lower(), status["top_claims"]
    label = top["name"] if top["id"].isdigit() else top["id"]
    assert squeezed(f"{in_words(top['status'])} {label}").lower() in words
    counts = (f"{count} {in_words(each)}" for each, count in status["counts"].items())
    assert squeezed(", ".join(counts)) in words


async def mend_the_worst_cause(stack, case, folder):
    """That cause must be a goal with no evidence. Returns the status before and after."""
    case.consent(mcp=True)
    person, at = case.client, {"case_id": case.id}
    token = person.token("personal")
    terminal = Terminal(folder, person, CASEWRIGHT_URL=stack.web_url, CASEWRIGHT_TOKEN=token)
    async with stack.mcp(person.token(cases=[case])) as agent:
        before = await agent.call("get_status", **at)
        cause, *others = before["items"]
        goal = cause["subject"]
        assert (cause["path"][0], cause["path"][-1]) == (before["top_claims"][0]["id"], goal)

        mending = [solution("Acceptance test report 12, revision 2, section 3.", goal)]
        if cause["cause"] == "undeveloped":
            mending.append({"type": "ClearUndeveloped", "element": goal})
        staged = await agent.call(
            "begin_change_group",
            **at,
            title="Cite the acceptance test",
            operations=mending,
            expected_working_revision=before["working_revision"],
        )
        working = await agent.call("get_status", **at)
        assert working["items"] == others
        assert (await agent.call("get_element", **at, element_id=goal))["status"] == "supported"
        submit = {"expected_working_revision": staged["working_revision"]}
        await agent.call("submit_change_group", **at, **submit, group_id=staged["group_id"])

        # Until a person approves, neither the report nor a pipeline sees the improvement.
        assert_the_report_agrees(case, before)
        terminal.run("status", case.id, "--require", "supported", status=1)
        shown = terminal.run("promote", case.id, answers=["y", person.password]).text
        assert "from incomplete to supported" in shown

        after = await agent.call("get_status", **at, view="accepted")
    for field in ("status", "top_claims", "counts", "items"):
        assert after[field] == working[field]
    assert_the_report_agrees(case, after)
    terminal.run("status", case.id, "--require", "supported", status=1 if others else 0)
    return before, after


async def test_an_agent_brings_the_top_claim_to_supported(stack, tmp_path):
    before, after = await mend_the_worst_cause(stack, stack.person().import_case(ROBOT), tmp_path)
    assert [cause["subject"] for cause in before["items"]] == ["G4"]
    assert (before["status"], after["status"]) == ("incomplete", "supported")
