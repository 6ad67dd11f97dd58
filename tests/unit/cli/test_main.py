"""What holds for every command."""

import sys

import pytest
import typer

from casewright import main
from casewright.client.server import Server
from casewright_core.refusal import Refusal


def options(command):
    yield from command.params
    for each in getattr(command, "commands", {}).values():
        yield from options(each)


def test_no_flag_has_a_generated_opposite():
    found = list(options(typer.main.get_command(main.app)))
    assert ["--dry-run"] in [each.opts for each in found]
    assert [name for each in found for name in each.secondary_opts] == []


@pytest.mark.parametrize("error", [Refusal("unavailable", "No answer."), KeyError("No answer.")])
def test_an_error_never_exits_as_a_finding_does(error, monkeypatch, capsys):
    def fail():
        raise error

    monkeypatch.setattr(Server, "logged_in", fail)
    monkeypatch.setattr("sys.argv", ["casewright", "impact", "Lift"])
    # Typer replaces the hook, and this puts it back.
    monkeypatch.setattr("sys.excepthook", sys.excepthook)
    with pytest.raises(SystemExit) as ended:
        main.main()
    assert ended.value.code == 2
    assert "No answer." in capsys.readouterr().err
