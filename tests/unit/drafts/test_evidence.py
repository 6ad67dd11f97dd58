"""A digest belongs to the location that it came with, in whatever order groups are promoted."""

from random import Random

import pytest
from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Evidence
from casewright_core.drafts.interpreter import Broken, run
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch, Step
from tests.operations import TEXTS, batch_of, random_evidence
from tests.unit.checks.building import argument
from tests.unit.drafts.test_replay import replay

OLD, NEW = (f"sha256:{digit * 64}" for digit in "01")
RECORD = Evidence("old.pdf", OLD)
CASE = argument("G1>Sn1", Sn1={"evidence": RECORD})


def step(group, **fields):
    return batch_of(group, {"type": "SetEvidence", "element": "Sn1", **fields})


def staged(*batches, start: Argument = CASE):
    """The working record, the groups that each group depends on, and the batches as stored."""
    ledger, stored = Ledger(), []
    for batch in batches:
        applied = run(start, ledger, batch, {})
        start, ledger = applied.delta.after, applied.ledger
        stored.append(Batch.model_validate_json(applied.batch.model_dump_json()))
    needs = {group: list(needed) for group, needed in ledger.dependencies.items()}
    return start.elements["Sn1"].evidence, needs, stored


def released(group, old, **fields):
    """A step as release 0.1.0 stored it."""
    [operation] = parse_operations([{"type": "SetEvidence", "element": "Sn1", **fields}])
    facts = {"existence Sn1": "present", "role Sn1": "solution"}
    facts |= {f"evidence.{field} Sn1": old for field in fields}
    return Batch(group=group, steps=[Step(operation=operation, facts=facts)])


@pytest.mark.parametrize(
    ("fields", "record"),
    [
        ({"location": "new.pdf"}, Evidence("new.pdf")),
        ({"location": ""}, None),
        ({"location": "old.pdf"}, RECORD),
        ({"location": "new.pdf", "digest": OLD}, Evidence("new.pdf", OLD)),
        ({"version": "2"}, replace(RECORD, version="2")),
        ({"digest": NEW, "of_location": "old.pdf"}, Evidence("old.pdf", NEW)),
        ({"digest": NEW, "of_location": "new.pdf"}, RECORD),
    ],
)
def test_only_a_move_without_a_digest_drops_it(fields, record):
    working, _, stored = staged(step("A", **fields))
    assert working == staged(*stored)[0] == record


def test_a_first_location_keeps_the_digest():
    case = argument("G1>Sn1", Sn1={"evidence": Evidence(digest=OLD)})
    assert staged(step("A", location="old.pdf"), start=case)[0] == RECORD


def test_a_digest_is_never_replayed_onto_another_location():
    _, needs, stored = staged(step("A", location="new.pdf", digest=OLD), step("B", digest=NEW))
    assert needs == {"B": ["A"]}
    with pytest.raises(Broken, match=r"evidence\.location of Sn1"):
        staged(stored[1])


def test_the_old_locations_digest_goes_ahead_of_a_move_that_drops_it():
    renewal = step("B", digest=NEW, of_location="old.pdf")
    working, needs, (move, stored) = staged(step("A", location="new.pdf"), renewal)
    assert (working, needs) == (Evidence("new.pdf"), {})
    assert staged(stored)[0] == Evidence("old.pdf", NEW)
    assert staged(stored, move)[0] == working
    assert "B" not in staged(move, step("C", digest=OLD), renewal)[1]
    for carrying in (
        step("A", location="new.pdf", digest=OLD),
        released("A", "old.pdf", location="new.pdf"),
    ):
        assert staged(carrying, renewal)[:2] == (Evidence("new.pdf", OLD), {"B": ["A"]})


def test_steps_of_the_first_release_replay_as_they_did():
    move, digest = released("A", "old.pdf", location="new.pdf"), released("B", OLD, digest=NEW)
    assert staged(move)[0] == Evidence("new.pdf", OLD)
    assert staged(move, digest) == (Evidence("new.pdf", NEW), {"B": ["A"]}, [move, digest])


def test_any_closure_of_evidence_groups_promotes_and_leaves_working_as_it_was():
    case = argument("G1>Sn1", Sn1={"evidence": Evidence(TEXTS[4], OLD)})
    for seed in range(800):
        random = Random(seed)
        batches = (
            batch_of(random.choice("abcde"), random_evidence(random, "Sn1")) for _ in "12345"
        )
        working, needs, stored = staged(*batches, start=case)
        for group in {batch.group for batch in stored}:
            chosen = reach([group], lambda id, needs=needs: needs.get(id, ()))
            accepted = replay(case, [batch for batch in stored if batch.group in chosen])
            after = replay(accepted, [b for b in stored if b.group not in chosen], mode="overtaken")
            assert after.elements["Sn1"].evidence == working, (seed, chosen)
