"""A case as text in a checkout, against a real server."""

import pytest

from tests.integration.cli.test_cli import Terminal
from tests.integration.clients import ok
from tests.integration.observing import groups, promote, refusal, texts
from tests.integration.writing import FIXTURES, reword

KILN = FIXTURES.parent / "conversion" / "kiln.ltac"


@pytest.fixture
def person(stack):
    return stack.person("approver")


@pytest.fixture
def terminal(stack, person, tmp_path):
    token = person.token("personal")
    return Terminal(tmp_path, person, CASEWRIGHT_URL=stack.web_url, CASEWRIGHT_TOKEN=token)


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.slow
def test_pull_and_push_keep_a_file_in_step(person, terminal, tmp_path):
    case, file = person.import_case(KILN), tmp_path / "kiln.ltac"
    terminal.run("pull", file, "--case", case.id)
    promote(case, reword("G1", "The kiln never fires while open"))
    edit(file, "A manual start", "Any manual start")
    assert "would lose them" in terminal.run("pull", file, status=2).text
    terminal.run("push", file)
    edit(file, "A timed start", "Any timed start")
    terminal.run("push", file)
    [pushed] = (group for group in groups(case).values() if group["state"] != "promoted")
    assert (pushed["state"], pushed["operation_count"]) == ("ready", 2)

    case.apply(case.plan())
    terminal.run("pull", file)
    assert all(words in file.read_text() for words in ("while open", "Any manual", "Any timed"))
    before = case.revision()
    terminal.run("push", file)
    assert case.revision() == before


def test_a_file_is_staged_once_and_a_conflict_stages_nothing(person):
    case = person.import_case(KILN)
    file = case.export(format="ltac").replace(b"A manual start", b"Any manual start")

    def send(content, **fields):
        form = {"base_version": 1, "expected_working_revision": case.revision(), **fields}
        return case.request("POST", "draft/file", files={"file": ("k.ltac", content)}, data=form)

    refusal(send(file, base_version=2), 404, "not-found")
    refusal(send(file, expected_working_revision=9), 409, "stale-revision")
    again = {"idempotency_key": "once", "expected_working_revision": case.revision()}
    assert ok(send(file, **again)) == ok(send(file, **again))
    assert (len(groups(case)), texts(case)["G2"][:10]) == (1, "Any manual")

    other = file.replace(b"Any manual", b"No manual").replace(b"A timed", b"No timed")
    [sides] = refusal(send(other), 409, "draft-conflict")["sides"]
    assert (sides["case"][:3], sides["file"][:2], len(groups(case))) == ("Any", "No", 1)


def test_markdown_has_the_status_and_keeps_text_as_text(person):
    case = person.import_case(KILN)
    promote(case, reword("G2", '<script>"x"</script> [a](b)\n```\n# Heading'))
    page = case.export(format="markdown").decode()
    assert "Accepted version 2 is **in doubt**" in page
    assert "<script>" not in page
    assert "[a](b)" not in page
    assert page.count("```") == 2 * page.count("```mermaid") > 0


def test_check_names_the_lines_of_an_ltac_file(tmp_path):
    (tmp_path / "a.ltac").write_text("# Ours\n- Claim G1: It stops\n\n  - Claim G2: It brakes\n")
    shown = Terminal(tmp_path, None).run("check", "a.ltac", "--format", "sarif").text
    assert '"startLine":4' in shown.replace(" ", "")
