"""The `casewright` command."""

import atexit
import gc
import sys
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated

import typer

from casewright.commands import printable, registers
from casewright.commands.assessment import assessment
from casewright.commands.backup import backup, restore
from casewright.commands.check import check
from casewright.commands.checkout import pull, push
from casewright.commands.diff import diff
from casewright.commands.evidence import get, list_evidence, sync
from casewright.commands.history import history
from casewright.commands.impact import impact
from casewright.commands.inbox import inbox
from casewright.commands.login import login, logout
from casewright.commands.mcp import mcp
from casewright.commands.promote import promote, revert
from casewright.commands.reset_password import reset_password
from casewright.commands.rotate_key import rotate_key
from casewright.commands.serve import serve
from casewright.commands.service import service
from casewright.commands.status import cases, status
from casewright.commands.transfer import export, import_case
from casewright.commands.verify import verify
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


app.command()(serve)
app.command()(service)
app.command()(reset_password)
app.command()(rotate_key)
app.command()(backup)
app.command()(restore)
app.command()(mcp)
app.command()(login)
app.command()(logout)
app.command()(inbox)
app.command()(cases)
app.command("import")(import_case)
app.command()(export)
app.command()(pull)
app.command()(push)
app.command()(status)
app.command()(diff)
app.command()(promote)
app.command()(history)
app.command()(revert)
app.command()(verify)
app.command()(check)
app.command()(impact)
app.command()(assessment)
evidence = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Keep evidence current.")
evidence.command()(sync)
evidence.command("list")(list_evidence)
evidence.command()(get)
app.add_typer(evidence, name="evidence")
register = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Hazard logs, requirements and standards."
)
register.command()(registers.load)
register.command()(registers.rows)
register.command()(registers.export)
app.add_typer(register, name="register")
app.command()(registers.patterns)
app.command()(registers.instantiate)


def main() -> None:
    """Every error exits with 2, because 1 is a command's own answer of no."""
    # What imports build stays, and nearly all that a request builds is freed without a collection.
    gc.set_threshold(20_000)
    # Python's last collection would free what the exit frees anyway, in a third of a short run.
    atexit.register(gc.freeze)
    try:
        app(prog_name="casewright")
    except Refusal as refusal:
        # So that in a log of both streams, the error follows what led up to it.
        with suppress(OSError):
            sys.stdout.flush()
        print(printable(f"Error: {refusal.detail}\n{refusal.next_action}"), file=sys.stderr)
        sys.exit(2)
    except SystemExit as ending:
        # Typer exits with 1 when nobody reads the output any more.
        sys.exit(2 if isinstance(ending.__context__, BrokenPipeError) else ending.code)
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(2)
