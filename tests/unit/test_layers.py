"""The import contracts hold, and each one fails when a copy of the tree breaks it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = "The command wires services together; they share only wire and core"
GATEWAY = "The gateway reaches no model and no approval"


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    copy = tmp_path_factory.mktemp("tree")
    for package in (*ROOT.glob("libs/*/casewright*"), *ROOT.glob("services/*/casewright*")):
        shutil.copytree(package, copy / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / ".importlinter", copy)
    return copy


def broken_contracts(tree):
    linted = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), "--no-cache"],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree), "COLUMNS": "200"},
        capture_output=True,
        text=True,
    )
    lines = linted.stdout.splitlines()
    broken = {line.removesuffix(" BROKEN") for line in lines if line.endswith(" BROKEN")}
    assert linted.returncode == bool(broken), linted.stdout + linted.stderr
    return broken


def test_the_tree_keeps_every_contract(tree):
    assert broken_contracts(tree) == set()


@pytest.mark.parametrize(
    ("importer", "imported", "contracts"),
    [
        ("casewright_mcp", "casewright_ai", {GATEWAY, LAYERS}),
        ("casewright_mcp", "casewright_wire.messages.commits", {GATEWAY}),
        ("casewright_mcp", "openai", {GATEWAY, "Only ai-provider imports a model SDK"}),
        ("casewright_core", "httpx", {"Core does no I/O"}),
        ("casewright_core", "casewright_wire", {LAYERS}),
        ("casewright_web", "casewright_owner", {LAYERS}),
        ("casewright_gate", "sqlalchemy", {"Only the owner imports the database"}),
        ("casewright_owner", "redis", {"Only the materializer imports Redis"}),
        ("casewright_web", "nats", {"Only wire imports the broker's client"}),
    ],
)
def test_a_forbidden_import_breaks_its_contracts(tree, importer, imported, contracts):
    stray = tree / importer / "stray.py"
    stray.write_text(f"import {imported}\n")
    try:
        assert broken_contracts(tree) == contracts
    finally:
        stray.unlink()
