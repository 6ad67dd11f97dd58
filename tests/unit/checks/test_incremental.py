"""Whatever a draft does, updating the findings gives what checking from scratch gives."""

from pathlib import Path
from random import Random

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.checks import Checked, Scene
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


def batches(draft, random, count):
    for _ in range(count):
        now = draft.working.scene.argument
        operations = random_operations(random, now, draft.counters, random.choice([1, 1, 2, 5]))
        for operation in operations[-1:]:
            if operation["type"] in ("CreateClaim", "UpdateElementText") and random.random() < 0.7:
                operation["text"] = random.choice(TEXTS)
        yield random.choice("abc"), operations


def check_draft(accepted, seed, count):
    draft = Draft.over(accepted)
    for group, operations in batches(draft, Random(seed), count):
        earlier = draft.findings()
        introduced = draft.stage(group, *operations)
        findings = draft.findings()
        scratch = Checked.of(draft.working.scene)
        assert findings == list(scratch.findings(draft.accepted)), operations
        assert draft.working.counts(draft.accepted) == scratch.counts(draft.accepted)
        assert len({finding.id for finding in findings}) == len(findings)
        assert all(finding in findings for finding in introduced)
        for finding in findings:
            known = (set(f.elements) for f in earlier if f.check == finding.check)
            assert finding in introduced or any(set(finding.elements) <= ids for ids in known)
    for id in draft.working.scene.argument.elements:
        assert draft.findings(element=id) == [f for f in findings if id in f.elements]


@pytest.mark.parametrize("seed", range(12))
def test_on_a_tangled_argument(seed):
    check_draft(TANGLE, seed, 60)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_on_each_dialect(path):
    check_draft(sacm.read(path.read_bytes()).argument, path.name, 50)


@pytest.mark.parametrize("seed", range(4))
def test_from_one_accepted_version_to_the_next(seed):
    draft, accepted = Draft.over(TANGLE), checked(TANGLE)
    for group, operations in batches(draft, Random(seed), 30):
        draft.stage(group, *operations)
        version = draft.working.scene.argument
        scene, delta = Scene(version, version, Ledger()), compare(accepted.scene.argument, version)
        expected = checked(version)
        for start in (accepted, draft.working):
            accepted = start.after(scene, delta)
            assert list(accepted.findings(accepted)) == list(expected.findings(expected))
