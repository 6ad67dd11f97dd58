"""Each quick way of getting a result gives what the plain way gives."""

from random import Random

import pytest

from casewright_core import checkpoint, sacm
from casewright_core.argument import tables
from casewright_core.argument.edit import Delta
from casewright_core.drafts.interpreter import replay
from casewright_core.refusal import Refusal
from casewright_core.sacm.wording import WordingReader
from casewright_core.snapshot import Snapshot
from tests.benchmarks import cases
from tests.integration.writing import FIXTURES
from tests.operations import batch_of, random_operations

FILES = {path.name: path.read_bytes() for path in sorted(FIXTURES.iterdir())}
FILES["generated"] = cases.as_sacm(cases.realistic(200))
each_file = pytest.mark.parametrize("name", FILES)


def told(snapshot):
    """All that a reader of the snapshot could learn, orders included."""
    argument, checked = snapshot.argument, snapshot.checked
    records = (argument.elements, argument.links, argument.modules, argument.terms)
    return (
        (argument.name, argument.dialect, list(argument.flaws)),
        [list(table.items()) for table in records],
        (dict(argument.above), dict(argument.below)),
        list(checked.findings(snapshot.accepted.checked)),
        checked.counts(snapshot.accepted.checked),
    )


def through_a_checkpoint(snapshot):
    argument = checkpoint.unpack_argument(checkpoint.pack_argument(snapshot.argument))
    return checkpoint.unpack_snapshot(argument, checkpoint.pack_findings(snapshot))


def drafted(snapshot, counters, chance, count):
    batches = []
    while len(batches) < count:
        operations = random_operations(chance, snapshot.argument, counters, 2)
        try:
            snapshot, ran = snapshot.stage(batch_of("A", *operations), counters)
        except Refusal:
            continue
        counters = ran.counters
        batches.append(ran.batch)
    return snapshot, batches, counters


@pytest.mark.parametrize("seed", range(5))
def test_an_edited_table_is_the_dict_so_edited_and_leaves_its_forebears_alone(seed):
    chance, keys = Random(seed), "abcdefgh"
    first = dict.fromkeys(chance.sample(keys, 4), 0)
    history = [(first, dict(first))]
    for _ in range(60):
        table, model = chance.choice(history)
        key, value = chance.choice(keys), chance.randrange(3)
        if chance.random() < 0.6:
            history.append((tables.put(table, key, value), model | {key: value}))
        else:
            history.append((tables.drop(table, key), {k: v for k, v in model.items() if k != key}))
    for table, model in history:
        assert (len(table), dict(table.items()), set(table)) == (len(model), model, set(model))
        assert [(k in table, table.get(k, 9)) for k in keys] == [
            (k in model, model.get(k, 9)) for k in keys
        ]
        for absent in set(keys) - set(model):
            with pytest.raises(KeyError):
                table[absent]
        other, its_model = chance.choice(history)
        expected = [key for key in keys if model.get(key) != its_model.get(key)]
        assert tables.differing(table, other) == tables.differing(table, its_model) == expected


@each_file
def test_plain_words_are_read_as_any_others(name, monkeypatch):
    quick = sacm.read(FILES[name])
    monkeypatch.setattr(WordingReader, "plain", lambda *_: None)
    slow = sacm.read(FILES[name])
    assert told(Snapshot.of(quick.argument)) == told(Snapshot.of(slow.argument))
    assert (quick.id_map, quick.counters) == (slow.id_map, slow.counters)
    assert quick.warnings == slow.warnings


@each_file
def test_a_checkpoint_in_many_parts_reads_and_stages_as_its_snapshot(name, monkeypatch):
    monkeypatch.setattr(checkpoint, "_PART", 7)
    reading = sacm.read(FILES[name])
    original = Snapshot.of(reading.argument)
    restored = through_a_checkpoint(original)
    assert told(restored) == told(original)
    working, batches, _ = drafted(original, reading.counters, Random(name), 15)
    assert told(restored.rebase(batches)[0]) == told(original.rebase(batches)[0]) == told(working)


@each_file
def test_a_version_derived_from_the_last_is_what_its_file_reads_as(name):
    content, chance = FILES[name], Random(name)
    reading = sacm.read(content)
    accepted, counters = Snapshot.of(reading.argument), reading.counters
    for _ in range(4):
        working, batches, counters = drafted(accepted, counters, chance, 5)
        written = sacm.write(content, reading.id_map, lambda old, b=batches: replay(old, b))
        content, reading = written.content, written.reading
        delta = Delta(accepted.argument, reading.argument, working.delta.ids)
        accepted = accepted.succeeded_by(delta)
        afresh = told(Snapshot.of(sacm.read(content, reading.id_map).argument))
        assert told(accepted) == told(through_a_checkpoint(accepted)) == afresh
