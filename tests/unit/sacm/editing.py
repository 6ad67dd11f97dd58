"""Editing a file as the service does, and looking at the result with other eyes than its own."""

import difflib
import random
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from casewright_core import sacm
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from tests.operations import batch_of, random_operations

FIXTURES = Path(__file__).parents[2] / "fixtures" / "sacm"
PUMP = (FIXTURES / "omg23-infusion-pump.xmi").read_bytes()
ROBOT = (FIXTURES / "forge-warehouse-robot.xml").read_bytes()
IRREGULAR = (FIXTURES / "forge-irregular.xml").read_bytes()
CROSSING = (FIXTURES / "acme-level-crossing.assurancecase").read_bytes()
BOILER = (FIXTURES / "acme-bare-package.argumentation").read_bytes()
TURBINE = (FIXTURES / "aceditor-wind-turbine.sacm2").read_bytes()
PLATOON = (FIXTURES / "ode-truck-platoon.model").read_bytes()
HOIST = (FIXTURES / "omg23-tagged-hoist.sacm").read_bytes()
SLUICE = (FIXTURES / "emf-flat-sluice.xmi").read_bytes()
FILES = {
    "sluice": SLUICE,
    "hoist": HOIST,
    "pump": PUMP,
    "robot": ROBOT,
    "irregular": IRREGULAR,
    "crossing": CROSSING,
    "boiler": BOILER,
    "turbine": TURBINE,
    "platoon": PLATOON,
}
DIALECTS = ["omg23", "forge", "acme", "aceditor", "ode"]


def op(type, **fields):
    return {"type": type, **fields}


def children(argument, parent, kind="supported_by"):
    return [link.child for link in argument.links_below(parent, kind)]


@dataclass
class File:
    """A case's file across saves. Every save must stage, and read back as the working model."""

    content: bytes

    def __post_init__(self):
        reading = sacm.read(self.content)
        self.argument, self.id_map = reading.argument, reading.id_map
        self.counters = reading.counters

    def stage(self, *operations):
        ran = run(self.argument, Ledger(), batch_of("group", *operations), self.counters)
        sacm.check_storable(ran.delta)
        return ran

    def save(self, *operations):
        ran = self.stage(*operations)
        written = sacm.write(self.content, self.id_map, lambda _: ran.delta)
        self.previous, self.content = self.content, written.content
        self.id_map = written.reading.id_map
        self.counters, self.created, self.warnings = ran.counters, ran.created, written.warnings
        self.argument = sacm.read(self.content, self.id_map).argument
        assert sacm.differences(ran.delta.after, self.argument) == []
        return self

    def diff(self):
        """The lines that the last save removed and added."""
        old, new = (content.decode().splitlines() for content in (self.previous, self.content))
        lines = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
        return [line[0] + line[1:].strip() for line in lines if line[0] != "@"]

    def find(self, path):
        return etree.fromstring(self.content).xpath(path)


def random_saves(content, seed, saves=5):
    """Yields the file after each of several saves of random operations."""
    chance, file = random.Random(seed), File(content)
    for _ in range(saves):
        size = chance.choice([1, 3, 8, 20])
        file.save(*random_operations(chance, file.argument, file.counters, size))
        yield file


def remove_add_reword(content):
    """Removes an early element, adds a subtree, rewords a goal, and checks all the rest."""
    file = File(content)
    old = file.argument
    elements = [old.elements[id] for id in old.filed if id in old.elements]
    goal = next((e.id for e in elements if e.role == "goal"), None)
    gone = next((e.id for e in elements if e.id != goal and e.id not in old.mentioned_by), None)
    file.save(
        *([op("RemoveElement", element=gone)] if gone else []),
        op(
            "CreateStrategy",
            ref="$how",
            text="Argue over modes",
            **({"parent": goal} if goal else {}),
        ),
        op("CreateClaim", ref="$mode", parent="$how", text="Maintenance mode is safe"),
        op("CreateSolution", parent="$mode", text="Lock-out test"),
        *([op("UpdateElementText", element=goal, text="Reworded <&> é")] if goal else []),
    )
    new = file.argument
    for element in elements:
        if element.id not in (goal, gone):
            assert new.elements[element.id] == element
    assert gone not in new.elements
    assert not goal or new.elements[goal].text == "Reworded <&> é"
    lost = [link for link in old.links.values() if new.links.get(link.id) != link]
    assert all(gone in (k.parent, k.child) or k.parent in old.links for k in lost)
    assert len(new.links) == len(old.links) - len(lost) + (3 if goal else 2)

    lines = sacm.read(content).lines
    touched = {lines[id] for id in (goal, gone, *(link.id for link in lost)) if id}
    rest = _canonical(content, touched, lines.get(gone))
    after = iter(_canonical(file.content, set(), None))
    missing = [node for node in rest if node not in after]
    assert missing == []
    return file


def _canonical(content, skipped_lines, gone_line):
    """Every node and comment in order, with each path replaced by what it leads to."""
    root = etree.fromstring(content)

    def follow(path):
        node = root
        for step in path.removeprefix("//@").split("/@"):
            tag, _, index = step.partition(".")
            node = next(iter(node.findall(tag)[int(index or 0) :]), None)
            if node is None:
                return None
        return node

    def identity(node):
        return None if node is None else (node.tag, node.get("gid"), node.xpath("name/@content"))

    def names_gone(value):
        targets = [follow(token) for token in value.split() if token.startswith("//@")]
        ids = {token.removeprefix("#") for token in value.split()}
        return gone_ids & ids or any(t is not None and t.sourceline == gone_line for t in targets)

    gone = [node for node in root.iter(etree.Element) if node.sourceline == gone_line][:1]
    gone_ids = {v for node in gone for k, v in node.items() if etree.QName(k).localname == "id"}
    found = []
    for node in root.iter():
        if not isinstance(node.tag, str):
            found.append(node.text)
        elif not any(
            each.sourceline in skipped_lines or any(map(names_gone, each.values()))
            for each in (node, *node.iterancestors())
        ):
            attributes = {
                key: [identity(follow(p)) for p in value.split()] if value[:3] == "//@" else value
                for key, value in node.items()
            }
            found.append((node.tag, attributes, (node.text or "").strip()))
    return found
