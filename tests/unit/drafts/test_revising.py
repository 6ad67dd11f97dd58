"""Replaying only the steps that a change reaches gives what replaying them all does."""

from collections import Counter
from dataclasses import fields
from random import Random

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import INDEXES, RECORD_TABLES
from casewright_core.argument.reach import reach
from casewright_core.drafts import revising
from casewright_core.drafts.steps import Batch, Conflict, conflicts_in
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.integration.writing import FIXTURES, claim, reword
from tests.operations import batch_of, random_operations
from tests.unit.drafts.staging import PUMP


class Drafting:
    def __init__(self, content, seed):
        reading, self.random = sacm.read(content), Random(seed)
        self.content, self.id_map, self.counters = content, reading.id_map, reading.counters
        self.working, self.batches = Snapshot.of(reading.argument), []

    def staged(self, snapshot, group, *operations):
        size = self.random.choice([1, 1, 3])
        given = operations or random_operations(self.random, snapshot.argument, self.counters, size)
        snapshot, applied = snapshot.stage(batch_of(group, *given), self.counters)
        self.counters = applied.counters
        return snapshot, applied.batch

    def stage(self, group, *operations):
        self.working, batch = self.staged(self.working, group, *operations)
        self.batches.append(batch)

    def saved(self, staged):
        """The next version, by way of the file."""
        written = sacm.write(self.content, self.id_map, lambda _: staged.delta)
        delta = Delta(staged.accepted.argument, written.reading.argument, staged.delta.ids)
        return staged.accepted.succeeded_by(delta), written

    def revise(self, kept, version=None, mode="exact"):
        """Both ways, which must agree. Returns whether the change was admitted."""
        accepted, written = version or (self.working.accepted, None)
        rest, left = [], dict(kept)
        for batch in self.batches:
            steps = batch.steps[: left.get(batch.group)]
            left |= {batch.group: left[batch.group] - len(steps)} if batch.group in left else {}
            rest += [Batch(group=batch.group, steps=steps)] if steps else []
        whole = outcome(accepted.rebase, rest, mode=mode)
        draft = outcome(self.working.revised, kept, accepted, mode)
        if isinstance(whole, Conflict):
            assert draft == whole
            return False
        expected, applied = whole
        found = self.working.as_revised(draft, accepted)
        assert told(found) == told(expected)
        old, new = self.working.ledger.dependencies, expected.ledger.dependencies
        for group in {batch.group for batch in rest}:
            needs = draft.dependencies.get(group, old.get(group, {}))
            assert list(needs) == list(new.get(group, {}))
            steps = [step for batch in rest if batch.group == group for step in batch.steps]
            stored = [draft.steps.get(group, {}).get(n, step) for n, step in enumerate(steps)]
            assert stored == [s for a in applied if a.batch.group == group for s in a.batch.steps]
        self.working, self.batches = found, [each.batch for each in applied]
        if written:
            self.content, self.id_map = written.content, written.reading.id_map
        return True


def outcome(work, *given, **named):
    try:
        return work(*given, **named)
    except Refusal as refusal:
        return conflicts_in(refusal)[0]


def told(snapshot):
    argument, ledger, accepted = snapshot.argument, snapshot.ledger, snapshot.accepted.checked
    tables = {name: getattr(argument, name) for name in (*RECORD_TABLES, *INDEXES)}
    assert all(len(table) == len(dict(table)) for table in tables.values())
    # A reason names its link's ends as they were called when it was found.
    tables |= {f.name: getattr(ledger, f.name) for f in fields(ledger) if f.name != "journal"}
    tables["dependencies"] = {group: list(needs) for group, needs in ledger.dependencies.items()}
    return {name: dict(table.items()) for name, table in tables.items()} | {
        "first module": argument.first_module,
        "findings": list(snapshot.checked.findings(accepted)),
        "counts": snapshot.checked.counts(accepted),
    }


def exercise(content, seed, rounds=5):
    draft, admitted = Drafting(content, seed), Counter()
    random = draft.random
    for round in range(rounds):
        for _ in range(4):
            draft.stage(f"g{random.randrange(round, round + 5)}")
        ledger, accepted = draft.working.ledger, draft.working.accepted
        group, way = random.choice(sorted(ledger.lengths)), random.choice("wwppe")
        if way == "w":
            passed = draft.revise(
                {group: random.choice([0, random.randrange(ledger.lengths[group])])}
            )
        elif way == "p":
            chosen = reach([group], lambda id, ledger=ledger: ledger.dependencies.get(id, ()))
            staged, _ = accepted.rebase([b for b in draft.batches if b.group in chosen])
            passed = draft.revise(dict.fromkeys(chosen, 0), draft.saved(staged), "overtaken")
        else:
            passed = draft.revise({}, draft.saved(draft.staged(accepted, "edit")[0]))
        admitted[way, passed] += 1
    return admitted


@pytest.mark.parametrize(
    "content",
    [
        PUMP.read_bytes(),
        (FIXTURES / "forge-warehouse-robot.xml").read_bytes(),
        sacm.empty("", "omg23"),
    ],
    ids=["pump", "robot", "empty"],
)
def test_withdrawing_promoting_and_editing_under_a_draft(content):
    outcomes = sum((exercise(content, seed) for seed in range(15)), Counter())
    assert all(outcomes[way, True] for way in "wpe")
    assert outcomes["w", False]


def test_steps_that_the_change_does_not_reach_are_not_run(monkeypatch):
    draft, ran, apply_step = Drafting(PUMP.read_bytes(), 0), [], revising.apply_step
    draft.stage("first", claim("First"), reword("G3", "Other words"))
    draft.stage("dependent", claim("Under the other words", "G3"))
    for number in range(20):
        draft.stage(f"g{number}", claim(f"Beside {number}"))
    monkeypatch.setattr(revising, "apply_step", lambda *a: ran.append(a[2]) or apply_step(*a))
    assert draft.revise({"g7": 0})
    staged, _ = draft.working.accepted.rebase(draft.batches[:1])
    assert draft.revise({"first": 0}, draft.saved(staged), "overtaken")
    assert ran == ["dependent"]
