"""Whatever a draft does, updating the findings gives what checking from scratch gives."""

from pathlib import Path
from random import Random

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.checks import Checked, CheckInputs
from casewright_core.drafts.ledger import Ledger
from tests.operations import random_operations
from tests.unit.checks.building import Draft, argument, checked

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures" / "sacm").iterdir())
# The usual texts trip few word checks.
TEXTS = [
    "The pump is safe",
    "the pump is safe.",
    "Safety of the pump is assured",
    "Safe is the pump",
    "All leaks are identified and mitigated",
    "TBD",
]
TANGLE = argument(
    "G1>S1 S1>G2 S1>G3 G2>G4 G4>G2 G3>Sn1 G4>Sn2 G1@C1 G3@A1 G3@J1 G3>G5 G6>Sn3 G5>Sn3",
    G2=TEXTS[0],
    G3=TEXTS[0],
    G4=TEXTS[2],
    G5={"citation": True, "cites": "G6"},
    G6={"text": TEXTS[0], "module": "far", "claim_points": ("G7",)},
    G7=TEXTS[4],
)

# Modules that refer to each other, a counter-argument, and defeats on both sides.
CONTESTED = argument(
    "G1>G2 G1>M1 G2>Sn1 G2!G3 G3>G4 G4>Sn2 G4>M2 G5>G6 G6>M3 G6>G8 G7>Sn3 G9>Sn3",
    M1={"citation": True, "cites": "far"},
    M2={"citation": True, "cites": "doubts"},
    M3={"citation": True, "cites": "main", "module": "far"},
    G5={"text": TEXTS[0], "module": "far"},
    G6={"module": "far", "defeated": True},
    G7={"text": TEXTS[2], "module": "doubts"},
    G8={"text": TEXTS[1], "citation": True, "cites": "G9", "module": "far"},
    G9={"text": TEXTS[0], "module": "other"},
    G10={"citation": True, "cites": "G7"},
    Sn2={"defeated": True},
    Sn3={"defeated": True, "module": "doubts"},
)


def batches(draft, random, count):
    for _ in range(count):
        now = draft.working.inputs.argument
        operations = random_operations(random, now, draft.counters, random.choice([1, 1, 2, 5]))
        for operation in operations[-1:]:
            is_worded = operation["type"] in ("CreateClaim", "UpdateElementText")
            # A citation may only say what it cites.
            cites = getattr(now.elements.get(operation.get("element")), "cites", None)
            if is_worded and random.random() < 0.7 and not cites:
                operation["text"] = random.choice(TEXTS)
        yield random.choice("abc"), operations


def check_draft(accepted, seed, count):
    draft = Draft.over(accepted)
    for group, operations in batches(draft, Random(seed), count):
        earlier = draft.findings()
        introduced = draft.stage(group, *operations)
        findings = draft.findings()
        scratch = Checked.of(draft.working.inputs)
        assert findings == list(scratch.findings(draft.accepted)), operations
        assert draft.working.counts(draft.accepted) == scratch.counts(draft.accepted)
        assert len({finding.id for finding in findings}) == len(findings)
        assert all(finding in findings for finding in introduced)
        for finding in findings:
            known = (set(f.elements) for f in earlier if f.check == finding.check)
            assert finding in introduced or any(set(finding.elements) <= ids for ids in known)
    last = draft.working.inputs.argument
    for id in (*last.elements, *last.terms):
        assert draft.findings(element=id) == [f for f in findings if id in f.elements]


@pytest.mark.parametrize("seed", range(12))
def test_on_a_tangled_argument(seed):
    check_draft(TANGLE, seed, 60)


@pytest.mark.parametrize("seed", range(20))
def test_on_a_contested_argument(seed):
    check_draft(CONTESTED, seed, 30)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_on_each_dialect(path):
    check_draft(sacm.read(path.read_bytes()).argument, path.name, 50)


@pytest.mark.parametrize("seed", range(6))
def test_from_one_accepted_version_to_the_next(seed):
    first = (TANGLE, CONTESTED)[seed % 2]
    draft, accepted = Draft.over(first), checked(first)
    for group, operations in batches(draft, Random(seed), 30):
        draft.stage(group, *operations)
        version = draft.working.inputs.argument
        inputs, delta = (
            CheckInputs(version, version, Ledger()),
            compare(accepted.inputs.argument, version),
        )
        expected = checked(version)
        for start in (accepted, draft.working):
            accepted = start.after(inputs, delta)
            assert list(accepted.findings(accepted)) == list(expected.findings(expected))
