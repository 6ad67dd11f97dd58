"""`casewright history`, against a real server."""

import pytest

from tests.integration.cli.test_cli import Terminal
from tests.integration.observing import promote
from tests.integration.writing import ROBOT, operation, solution

pytestmark = pytest.mark.parametrize("mode", ["embedded"], indirect=True, scope="session")


def test_the_latest_entries_name_every_problem_as_the_whole_log_does(stack, tmp_path):
    person = stack.person("approver")
    secret = person.token("personal")
    terminal = Terminal(tmp_path, person, CASEWRIGHT_URL=stack.web_url, CASEWRIGHT_TOKEN=secret)
    case = person.import_case(ROBOT)
    failed = [solution(f"Trial {n}", "G3", ref=f"$t{n}") for n in range(5)]
    promote(case, *failed, *(operation("SetDefeated", f"$t{n}") for n in range(5)))
    case.consent()

    whole = terminal.run("history", case.id).text.splitlines()
    latest = terminal.run("history", case.id, "--last", 2).text.splitlines()
    assert [row.split() for row in latest] == [row.split() for row in (whole[0], *whole[2:])]
    assert sum("Accepted problem" in row for row in latest) >= 5
