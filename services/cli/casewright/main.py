"""The `casewright` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from casewright.commands import printable
from casewright_core.refusal import Refusal

# Without rich, no argument is read as markup and no traceback shows a variable's value.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print("casewright", version("casewright"))
        raise typer.Exit


@app.callback()
def _casewright(
    _: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Assurance cases that safety engineers and AI agents build in one shared draft."""


def main() -> None:
    try:
        app(prog_name="casewright")
    except Refusal as refusal:
        sys.exit(printable(f"Error: {refusal.detail}\n{refusal.next_action}"))
