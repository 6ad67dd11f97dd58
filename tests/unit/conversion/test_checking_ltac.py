"""LTAC that is checked without being made into SACM gets the same verdict as an import."""

import random

import pytest

from casewright_core import sacm
from casewright_core.conversion import open_files, read_files
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.queries.answering import answer
from casewright_core.queries.questions import GetStatus
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.unit.sacm.editing import random_saves

KINDS = ["Claim"] * 5 + ["Strategy", "Evidence", "Evidence", "Context", "Assumption"]
KINDS += ["Justification", "Relation", "Connector"]
OPTIONS = ["needssupport", "defeated", "assumed", "abstract", "counter", "metaclaim", "upheld"]
TEXTS = ["It stops.", "It stops", "The {part} is safe and fast.", "TBD", " "]


def verdict(open, content):
    try:
        opened = open([("a.ltac", content)])
    except Refusal as refusal:
        return False, refusal.detail
    argument = opened.reading.argument
    snapshot = Snapshot.of(argument)
    findings = sorted(snapshot.checked.findings(snapshot.checked), key=lambda each: each.id)
    status = answer(snapshot, GetStatus(limit=1000), "accepted", None).model_dump(exclude={"as_of"})
    # Equally near causes come in the order of the links, which SACM groups by kind.
    status["items"] = sorted(repr(each | {"path": None}) for each in status["items"])
    said = argument.filed, argument.elements, argument.links, argument.flaws
    return not opened.content, (said, findings, status, opened.warnings, opened.reading.lines)


def was_direct(content):
    is_direct, found = verdict(read_files, content)
    assert found == verdict(open_files, content)[1], content.decode()
    return is_direct


def typed(chance):
    lines, depth = ["- Claim N0: It is safe."], 1
    for n in range(1, chance.randint(2, 14)):
        depth, earlier = chance.randint(0 if n % 5 == 0 else 1, depth), chance.randrange(n)
        said = f"{chance.choice(KINDS) if depth else 'Claim'} N{n}: {chance.choice(TEXTS)}"
        is_leaf = depth and chance.random() < 0.2
        said = chance.choice([f"Link N{earlier}", f"Claim ^N{earlier}"]) if is_leaf else said
        said += f" {{{chance.choice(OPTIONS)}}}" if chance.random() < 0.3 else ""
        said += " (a.pdf)" if chance.random() < 0.2 else ""
        lines.append(f"{'  ' * depth}- {said}")
        depth += not is_leaf
    return "\n".join(lines).encode()


def test_any_typed_outline():
    chance = random.Random(1)
    assert sum(was_direct(typed(chance)) for _ in range(400)) > 150


@pytest.mark.parametrize("seed", range(4))
def test_any_case_written_as_text(seed):
    saves = random_saves(sacm.empty("A"), seed)
    cases = (file.argument for file in saves if file.argument.elements)
    assert sum(was_direct(write_ltac(case, "A").content) for case in cases)


@pytest.mark.parametrize(
    "line",
    ["Claim B: It \x01 stops.", "Link Z", "Claim ^Z", "Claim A: Again.", "Claim B: So. {odd}"],
)
def test_a_faulty_file_goes_the_long_way(line):
    assert not was_direct(f"- Claim A: It is safe.\n  - {line}\n".encode())
