"""What holds for every command."""

import typer

from casewright import main


def options(command):
    yield from command.params
    for each in getattr(command, "commands", {}).values():
        yield from options(each)


def test_no_flag_has_a_generated_opposite():
    found = list(options(typer.main.get_command(main.app)))
    assert ["--dry-run"] in [each.opts for each in found]
    assert [name for each in found for name in each.secondary_opts] == []
