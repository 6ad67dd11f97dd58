"""Suspect claims in tangled arguments, against plain versions that list everything everywhere."""

from datetime import UTC, datetime
from random import Random

import pytest

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, Module, link_id
from casewright_core.digests import digest_json
from casewright_core.drafts.ledger import Ledger
from casewright_core.impact import Raised, assess, causes, consequences, spreading
from casewright_core.impact.changes import ChangeImpact

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)
GOALS = [f"G{n}" for n in range(40)]


def link(kind, parent, child, **fields):
    return Link(link_id(kind, parent, child), kind, parent, child, **fields)


def solution(id, valid_until="2029-01-01"):
    return Element(id, "solution", "M", evidence=Evidence(valid_until=valid_until))


def argument_of(records):
    elements = [record for record in records if isinstance(record, Element)]
    links = [record for record in records if isinstance(record, Link)]
    return Argument.of("", "omg23", elements, links, [Module("M")])


def tangle(seed, share):
    """Long ways, shared support, circles and citations. About `share` of it differs by chance."""
    fixed, own = Random(seed), Random(f"{seed} {share}")

    def pick(choices):
        usual = fixed.choice(choices)
        return own.choice(choices) if own.random() < share else usual

    records = [Element(id, "goal", "M", text=f'{id} "hält"\n\x7f\x1f😀') for id in GOALS[:-2]]
    records += [Element(id, "goal", "M", cites=fixed.choice(GOALS[20:])) for id in GOALS[-2:]]
    records += [
        link("supported_by", pick(GOALS[max(n - 4, 0) : n]), GOALS[n]) for n in range(1, 40)
    ]
    support = [record.id for record in records[len(GOALS) :]]
    records += [link("supported_by", pick(GOALS), pick(GOALS)) for _ in range(seed % 5)]
    for n in range(70):
        records.append(solution(f"Sn{n}", pick(["2029-01-01", "2029-02-01", "2031-01-01"])))
        records += [link("supported_by", id, f"Sn{n}") for id in pick([GOALS[n % 40 :][:2], []])]
    for n in range(6):
        state, role = pick(["open", "upheld", "resolved"]), fixed.choice(["context", "assumption"])
        records += [Element(f"X{n}", "goal", "M", text=pick(["Ice", "Fog"]))]
        records += [link("challenged_by", pick(GOALS + support), f"X{n}", state=state)]
        records += [Element(f"C{n}", role, "M", text="Indoors")]
        records += [link("in_context_of", pick(GOALS + support), f"C{n}")]
    return argument_of(records)


def plain_trails(argument):
    ids = sorted([*argument.elements, *argument.links])
    standing = [
        cause
        for id in ids
        if causes.may_be_standing_cause(argument.record(id))
        for cause in causes.standing_causes(argument, id, NOW)
    ]
    return spreading.spread(argument, standing, len(ids))


def keys_of(trails):
    return {id: {trail.cause.key for trail in each} for id, each in trails.items()}


def assert_as_plain(found, argument, raised, left_out):
    trails = plain_trails(argument)
    expected = []
    for id in argument.filed:
        counted = [t for t in trails.get(id, ()) if t.cause.key not in left_out.get(id, ())]
        if counted or id in raised:
            own, keys = raised.get(id, Raised()), sorted(trail.cause.key for trail in counted)
            listed = own.then(Raised(reasons=[trail.reason(argument) for trail in counted]))
            digest = digest_json([id, argument.statement(id), own.model_dump(), keys])
            expected.append((id, keys, listed.reasons, listed.more, digest))
    told = [(each.keys, each.suspect()) for each in found]
    assert [(s.element, keys, s.reasons, s.more, s.digest) for keys, s in told] == expected


def changed(before, after):
    ids = dict.fromkeys([*before.elements, *before.links, *after.elements, *after.links])
    return Delta(before, after, tuple(ids))


@pytest.mark.parametrize("seed", range(15))
def test_a_claim_is_suspect_for_exactly_the_causes_that_it_was_not_cleared_of(seed):
    random, earlier, argument = Random(seed), tangle(seed, 0), tangle(seed, 0.1)
    cleared = {
        id: random.choice([keys, set(random.sample(sorted(keys), len(keys) // 2))])
        for id, keys in keys_of(plain_trails(random.choice([earlier, argument]))).items()
        if random.random() < 0.7
    }
    assert_as_plain(assess(argument, NOW, {}, cleared), argument, {}, cleared)


@pytest.mark.parametrize("seed", range(15))
def test_a_plan_names_exactly_the_causes_that_begin_and_end(seed):
    before, after = tangle(seed, 0), tangle(seed, 0.1)
    old, new = keys_of(plain_trails(before)), keys_of(plain_trails(after))
    made, found = consequences(changed(before, after), 2, NOW, {})
    assert made.ended == sorted(set().union(*old.values()) - set().union(*new.values()))
    assert_as_plain(found, after, made.raised, old)


def plain_context(argument, id):
    holders = reach([id], lambda id: [k.parent for k in argument.links_above(id, "supported_by")])
    holders += [k.id for id in holders for k in argument.links_above(id, "supported_by")]
    return {k.child for id in holders for k in argument.links_below(id, "in_context_of")}


@pytest.mark.parametrize("seed", range(15))
def test_a_linked_claim_is_told_of_the_first_context_that_it_gained_or_lost(seed):
    before, after = tangle(seed, 0), tangle(seed, 0.3)
    expected = set()
    for id, new in after.links.items():
        if id not in before.links and new.kind == "supported_by" and new.child in GOALS:
            had, has = plain_context(before, new.child), plain_context(after, new.child)
            if had != has:
                how, other = ("now", has - had) if has - had else ("no longer", had - has)
                expected.add(f"{new.child} is {how} argued in the context of {min(other)}.")
    reached = ChangeImpact(changed(before, after), Ledger()).reached(1_000)
    details = {trail.cause.detail for trails in reached.values() for trail in trails}
    assert {detail for detail in details if " argued in " in detail} == expected


def test_the_work_for_a_chain_with_expired_evidence_grows_with_its_depth(monkeypatch):
    def trails_made(depth):
        records = [Element(f"G{n}", "goal", "M", text="Holds") for n in range(depth)]
        records += [solution(f"Sn{n}") for n in range(depth)]
        records += [link("supported_by", f"G{n}", f"G{n + 1}") for n in range(depth - 1)]
        records += [link("supported_by", f"G{n}", f"Sn{n}") for n in range(depth)]
        before = argument_of(records)
        after = argument_of([*records, solution(f"Sn{depth - 1}", "2029-02-01")])
        cleared = {"G0": assess(before, NOW, {}, {})[0].keys}
        made.clear()
        [reason] = assess(after, NOW, {}, cleared)[0].suspect().reasons
        assert consequences(changed(before, after), 2, NOW, {})[1][0].suspect().reasons == [reason]
        assert reason.subject == f"Sn{depth - 1}"
        return len(made)

    made, trail = [], spreading.CausePath
    monkeypatch.setattr(spreading, "CausePath", lambda *fields: made.append(1) or trail(*fields))
    assert trails_made(800) < 4.5 * trails_made(200)


def test_a_clearance_that_release_0_1_0_stored_still_counts():
    stored = [
        "sha256:0e1836d71b2c6a2b20e2b9a9c52155af425db9db619260bf33d7c14939a48168",
        "sha256:e042f14bf2b7b59d4337714a12abd2776d4e530c46d4fd1d43741e3744ddc1f2",
    ]
    records = [Element("G1", "goal", "M", text="Holds"), Element("X1", "goal", "M", text="Ice")]
    records += [solution("Sn1"), link("supported_by", "G1", "Sn1")]
    argument = argument_of([*records, link("challenged_by", "G1", "X1")])
    assert assess(argument, NOW, {}, {"G1": stored}) == []
    assert [each.keys for each in assess(argument, NOW, {}, {"G1": stored[:1]})] == [stored[1:]]
