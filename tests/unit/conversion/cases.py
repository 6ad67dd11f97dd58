"""Opening fixtures, and telling what came of them."""

from pathlib import Path

import pytest

from casewright_core.conversion import open_files
from casewright_core.refusal import Refusal

FIXTURES = Path(__file__).parents[2] / "fixtures"
CONVERTED = ["lift.gsn.yaml", "triage-v1.json", "flood-legacy.json", "boiler.argumentation"]
IN_PLACE = [
    "aceditor-wind-turbine.sacm2",
    "acme-bare-package.argumentation",
    "acme-level-crossing.assurancecase",
    "forge-irregular.xml",
    "forge-warehouse-robot.xml",
    "ode-truck-platoon.model",
    "omg23-infusion-pump.xmi",
    "omg23-tagged-hoist.sacm",
]
ARROWS = {"supported_by": ">", "in_context_of": "@", "challenged_by": "!"}


def fixture(name):
    return (FIXTURES / ("sacm" if name in IN_PLACE else "conversion") / name).read_bytes()


def opened(*names):
    return open_files([(name, fixture(name)) for name in names])


def from_text(text):
    return open_files([("case", text.encode())])


def refusal(content, code="unreadable-file"):
    with pytest.raises(Refusal) as raised:
        open_files([("sent.dat", content.encode() if isinstance(content, str) else content)])
    assert raised.value.code == code
    assert raised.value.detail.startswith("sent.dat: ")
    return raised.value


def arrow(argument, id):
    """An element by its name or else its text; a link as `parent > child`, in brackets."""
    if link := argument.links.get(id):
        ends = arrow(argument, link.parent), arrow(argument, link.child)
        return f"({ends[0]} {ARROWS[link.kind]} {ends[1]})"
    return argument.elements[id].name or argument.elements[id].text


def arrows(argument):
    return {arrow(argument, id)[1:-1] for id in argument.links}


def named(argument, name):
    (element,) = (e for e in argument.elements.values() if name in (e.name, e.text))
    return element


def warning(result, words):
    (line,) = (line for line in result.warnings if words in line)
    return line
