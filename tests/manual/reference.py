"""Writes docs/reference from the declarations that the product itself runs on: `make docs`."""

import inspect
import itertools
import re
from pathlib import Path
from typing import get_args

import typer

from casewright.main import app
from casewright.running.services import SERVICES
from casewright_core.checks.registry import CHECKS
from casewright_core.drafts.operations import Operation
from casewright_core.refusal import Code, Refusal
from casewright_mcp.tools import TOOLS
from casewright_web.api import PREFIX
from casewright_web.app import create_app
from casewright_web.settings import Settings as WebSettings
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.settings import Settings, variable

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
OPTIONAL = "A name that ends in `?` is optional."


def pages():
    """The text of each file, by its name."""
    note = "This page is generated from the code by `make docs`."
    made = {}
    for page in (commands, settings, operations, checks, tools, routes, errors):
        title, *blocks = page()
        made[f"{page.__name__}.md"] = "\n\n".join([f"# {title}", *blocks, note]) + "\n"
    return made


def commands():
    yield "Commands"
    yield "[The command line](../command-line.md) has examples, and the exit statuses."
    for name, command in _commands("casewright", typer.main.get_command(app)):
        context = typer.Context(command)
        pieces = command.collect_usage_pieces(context)
        yield f"## {name}"
        yield f"```sh\n{name} {re.sub('[{}]', '', ' '.join(pieces))}\n```"
        yield inspect.cleandoc(command.help)
        records = filter(None, (each.get_help_record(context) for each in command.params))
        if rows := [(f"`{_without_type(usage)}`", meaning) for usage, meaning in records]:
            yield _table(("Argument or option", "Meaning"), rows)


def _commands(name, command):
    if not hasattr(command, "commands"):
        yield name, command
        return
    for word, below in command.commands.items():
        yield from _commands(f"{name} {word}", below)


def _without_type(usage):
    """Typer names a value by its Python type, as in `<list[str]>`. A list of choices stays."""
    return re.sub(r" <[^|]*>", " VALUE" if usage.startswith("-") else "", usage)


def settings():
    yield "Settings and their defaults"
    yield (
        "[Settings](../settings.md) says what each one does, and what happens where no default is "
        "shown. When services run apart, give a variable to each service that reads it."
    )
    kinds = {"all": Settings} | {each.name: each.module("settings").Settings for each in SERVICES}
    serve = typer.main.get_command(app).commands["serve"]
    options = {each.envvar: f"`{each.opts[0]}`" for each in serve.params}
    described, readers = {}, {}
    for service, kind in kinds.items():
        for field, schema in kind.model_json_schema()["properties"].items():
            described[variable(field)] = _default(schema), _values(schema)
            readers.setdefault(variable(field), []).append(service)
    rows = [
        (f"`{name}`", *described[name], options.get(name, ""), ", ".join(readers[name]))
        for name in sorted(described)
    ]
    yield _table(("Variable", "Default", "Values", "Option of `serve`", "Read by"), rows)


def _default(schema):
    value = schema.get("default")
    # An absolute path is a place in this installation, and would differ in the next.
    if value in (None, "", []) or str(value).startswith("/"):
        return ""
    return f"`{str(value).lower() if isinstance(value, bool) else value}`"


def _values(schema):
    schema = schema.get("anyOf", [schema])[0]
    if schema.get("type") == "boolean":
        return "`true`, `false`"
    bounds = {"minimum": "at least", "exclusiveMinimum": "over", "maximum": "at most"}
    said = [f"{words} {schema[key]:,}" for key, words in bounds.items() if key in schema]
    return ", ".join([*(f"`{each}`" for each in schema.get("enum", ())), *said])


def operations():
    yield "Operations"
    yield (
        "Each is a JSON object with a `type` and these fields. [The model and its operations]"
        f"(../operations.md) has an example, and the finer points. {OPTIONAL}"
    )
    rows = [
        (
            ", ".join(f"`{tag}`" for tag in get_args(kind.model_fields["type"].annotation)),
            _fields(kind, without=["type"]),
            kind.__doc__ or "",
        )
        for kind in get_args(get_args(Operation)[0])
    ]
    yield _table(("`type`", "Fields", "Effect"), rows)


def checks():
    yield "List of checks"
    yield (
        "Findings are listed in this order. [Checks](../checks.md) has the exceptions and the "
        "milder forms, and [Guidelines](../guidelines.md) has those of the `sccg-` checks."
    )
    rows = [(f"`{each.id}`", each.severity, each.summary) for each in CHECKS.values()]
    yield _table(("Check", "Usual severity", "Finds"), rows)


def tools():
    yield "MCP tools"
    yield (
        "Each is described in the words that the agent is given. [Agents and MCP](../mcp.md) "
        f"explains the arguments that they share. {OPTIONAL}"
    )
    for title, reads in (("Tools that read", True), ("Tools that change something", False)):
        yield f"## {title}"
        chosen = [each for each in TOOLS.values() if (each.effect == "reads") == reads]
        rows = [(f"`{each.name}`", _fields(each.arguments), each.description) for each in chosen]
        yield _table(("Tool", "Arguments", "Description"), rows)


def routes():
    yield "HTTP routes"
    yield (
        f"Paths are under `{PREFIX}`, except `/healthz` and `/readyz`. A `GET` takes its fields in "
        "the query, and the others take them as JSON. [The HTTP API](../http-api.md) has an "
        f"example, and `/openapi.json` has every type and answer. {OPTIONAL}"
    )
    callers = {
        "anyone": "Anyone",
        "credential": "Person or token",
        "person": "Person",
        "delegate": "Person, or standing approval",
    }
    web = create_app(Bus(MemoryTransport()), WebSettings())
    served = sorted(web.state.routes, key=lambda route: (route.topic, route.path))
    for topic, some in itertools.groupby(served, lambda route: route.topic):
        yield f"## {topic.capitalize()}"
        rows = [
            (
                f"`{route.method} {route.path.removeprefix(PREFIX)}`",
                route.summary,
                _input(route),
                callers[route.callers],
                str(route.status),
            )
            for route in some
        ]
        yield _table(("Route", "Does", "Takes", "Caller", "Success"), rows)


def _input(route):
    ways = [route.takes and _fields(route.takes), route.form and f"multipart {_fields(route.form)}"]
    return "; or ".join(filter(None, ways))


def errors():
    yield "Error codes"
    yield "[The HTTP API](../http-api.md#errors) describes the document that carries a code."
    refusals = [Refusal(code, "") for code in get_args(Code)]
    rows = [(f"`{each.code}`", str(each.status), each.next_action) for each in refusals]
    yield _table(("`code`", "HTTP status", "What to do"), rows)


def _fields(model, without=()):
    """The required ones first."""
    names = [
        (field.alias or name) + "?" * (not field.is_required())
        for name, field in model.model_fields.items()
        if name not in without
    ]
    return ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: name.endswith("?")))


def _table(heads, rows):
    def line(cells):
        flat = (" ".join(cell.split()).replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(flat)} |"

    return "\n".join([line(heads), "|---" * len(heads) + "|", *map(line, rows)])


if __name__ == "__main__":
    made = pages()
    for stale in FOLDER.glob("*.md"):
        stale.unlink()
    for name, text in made.items():
        (FOLDER / name).write_text(text, encoding="utf-8")
