"""Inferred dependencies are enough: whatever they allow to be split off replays alike."""

from random import Random

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.argument.reach import reach
from casewright_core.drafts.interpreter import Broken, run
from casewright_core.drafts.ledger import Ledger
from tests.operations import batch_of, random_operations
from tests.unit.drafts.staging import PUMP

READING = sacm.read(PUMP.read_bytes())


def replay(argument, batches, mode="exact"):
    for batch in batches:
        argument = run(argument, Ledger(), batch, {}, mode).delta.after
    return argument


def drafted(seed):
    random = Random(seed)
    argument, ledger, counters, batches = READING.argument, Ledger(), READING.counters, []
    for _ in range(10):
        operations = random_operations(random, argument, counters, 1)
        applied = run(argument, ledger, batch_of(f"g{random.randrange(8)}", *operations), counters)
        argument, ledger, counters = applied.delta.after, applied.ledger, applied.counters
        batches.append(applied.batch)
    return argument, ledger, batches


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_any_closure_promotes_and_leaves_working_as_it_was(first_seed):
    partial = 0
    for seed in range(first_seed, first_seed + 100):
        working, ledger, batches = drafted(seed)
        for group in {batch.group for batch in batches}:
            chosen = reach([group], lambda id, ledger=ledger: ledger.dependencies.get(id, ()))
            accepted = replay(READING.argument, [b for b in batches if b.group in chosen])
            remainder = [batch for batch in batches if batch.group not in chosen]
            try:
                after = replay(accepted, remainder, mode="overtaken")
            except Broken as broken:
                pytest.fail(f"seed {seed}, promoting {chosen}: {broken.conflict}")
            assert list(compare(working, after).changes()) == [], (seed, chosen)
            partial += bool(remainder)
    assert partial > 100
