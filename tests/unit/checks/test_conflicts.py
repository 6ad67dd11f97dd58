import pytest

from casewright_core.argument.records import Translation
from casewright_core.checks import Checked, CheckInputs
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from tests.operations import batch_of
from tests.unit.checks.building import (
    Draft,
    argument,
    create,
    flagged,
    link,
    remove,
    reword,
    unlink,
)


def brief(findings, check):
    return [(f.severity, f.elements, f.groups) for f in findings if f.check == check]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The brakes stop the car", "brakes  STOP a car."),
        ("The pump is fail-safe", "The pump is failsafe"),
        ("Latency is ≤ 5 ms", "latency is <=5ms"),
        ("Hazard H-1 is closed", "Hazard H1 is closed"),
        ("The driver’s seat holds", "The driver's seat holds"),
        ("制動距離は12 m以内である。", "制動距離は１２ｍ以内である"),
        ("Тормоза исправны", "ТОРМОЗА исправны!"),
        ("Le système est sûr", "Le syste\u0300me est su\u0302r"),
    ],
)
def test_two_groups_making_one_claim_are_both_named(first, second):
    draft = Draft.over(argument(G1="Top holds"))
    assert brief(draft.stage("a", create("Claim", first, "G1")), "duplicate-claim") == []
    introduced = draft.stage("b", create("Claim", second, "G1"))
    assert brief(introduced, "duplicate-claim") == [("problem", ["G2", "G3"], ["a", "b"])]
    assert introduced[0].check == "duplicate-claim"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Latency < 5 ms", "Latency > 5 ms"),
        ("Latency < 5 ms", "Latency ≤ 5 ms"),
        ("Mode = 2", "Mode != 2"),
        ("The gap is 1.5 m", "The gap is 15 m"),
        ("The gap is .5 m", "The gap is 5 m"),
        ("It starts at -5 °C", "It starts at 5 °C"),
        ("It starts at −5 °C", "It starts at 5 °C"),
        ("The rate is 1e-9", "The rate is 1e9"),
        ("The count is 10²", "The count is 102"),
        ("The loss is 5%", "The loss is 5"),
        ("Tests 1, 2 pass", "Tests 12 pass"),
        ("Channel A is isolated", "The channel is isolated"),
        ("制動は安全である", "操舵は安全である"),
        ("काम पूरा है", "कम पूरा है"),
        ("TBD", "TBD"),
        ("{System} is safe", "{System} is safe"),
        ("", ""),
        ({"text": "", "name": "G7"}, {"text": "", "name": "G7"}),
        ("Brakes hold", {"text": "Brakes hold", "citation": True}),
        ("Brakes hold", {"text": "Brakes hold", "abstract": True}),
        ("Brakes hold", {"text": "Brakes hold", "role": "assumption"}),
    ],
)
def test_these_are_no_duplicates(first, second):
    assert flagged(argument(G1=first, G2=second), "duplicate-claim") == []


def test_other_modules_and_other_word_orders_are_advisory():
    draft = Draft.over(argument(G1="Pump feeds tank", G2={"text": "Other", "module": "far"}))
    across = draft.stage("a", create("Claim", "Pump feeds tank", "G2"))
    assert brief(across, "duplicate-claim") == [("advisory", ["G1", "G3"], ["a"])]
    draft.stage("a", reword("G3", "Tank feeds pump"))
    [finding] = draft.findings("duplicate-claim")
    assert finding.severity == "advisory"
    assert "different order" in finding.message


def test_accepted_duplicates_are_advisory_until_a_draft_adds_to_them():
    draft = Draft.over(argument("G1>G2 G1>G3 G1>G4", G2="Same holds", G3="Same holds"))
    draft.stage("a", reword("G2", "Alike holds"), reword("G3", "Alike holds"))
    assert [(f.severity, f.new) for f in draft.findings("duplicate-claim")] == [("advisory", False)]
    introduced = draft.stage("b", reword("G4", "Alike holds"))
    assert brief(introduced, "duplicate-claim") == [("problem", ["G2", "G3", "G4"], ["a", "b"])]


def test_a_strategy_emptied_by_two_groups_names_both():
    draft = Draft.over(argument("G1>S1 S1>G2 S1>G3"))
    check = "strategy-without-support"
    assert brief(draft.stage("a", remove("G2")), check) == []
    assert brief(draft.stage("b", unlink("S1", "G3")), check) == [("problem", ["S1"], ["a", "b"])]
    draft.stage("b", {"type": "SetUndeveloped", "element": "S1"})
    assert draft.findings(check) == []


@pytest.mark.parametrize(
    ("case", "fires"),
    [
        (argument("G1>S1 S1@C1"), True),
        (argument(S1="Loose"), False),
        (argument("G1>S1", S1={"abstract": True}), False),
    ],
)
def test_only_an_attached_concrete_strategy_needs_support(case, fires):
    assert bool(flagged(case, "strategy-without-support")) == fires


REWORDED = "evidence-claim-reworded"


@pytest.mark.parametrize("order", [1, -1])
def test_evidence_and_rewording_conflict_in_either_order(order):
    draft = Draft.over(argument(G1="Brakes hold"))
    steps = [("a", create("Solution", "Test", "G1")), ("b", reword("G1", "Brakes hold on ice"))]
    first, second = steps[::order]
    assert brief(draft.stage(*first), REWORDED) == []
    expected = [("problem", ["G1", "Sn1"], ["a", "b"][::order])]
    assert brief(draft.stage(*second), REWORDED) == expected


def test_accepted_evidence_conflicts_until_the_wording_is_restored():
    draft = Draft.over(argument("G1>Sn1 G1>Sn2", G1="Brakes hold"))
    introduced = draft.stage("a", reword("G1", "Brakes mostly hold"))
    assert brief(introduced, REWORDED) == [("problem", ["G1", "Sn1", "Sn2"], ["a"])]
    draft.stage("a", reword("G1", "Brakes hold"))
    assert draft.findings(REWORDED) == []


def test_a_group_may_reword_and_then_link_and_anyone_may_translate_or_rename():
    draft = Draft.over(argument(G1="Brakes hold"))
    draft.stage("a", reword("G1", "Brakes hold on ice"), create("Solution", "Test", "G1"))
    draft.stage("b", reword("G1", "Bremsen halten", language="de"))
    draft.stage("b", {"type": "UpdateElementName", "element": "G1", "name": "Braking"})
    assert draft.findings(REWORDED) == []


def test_the_conflict_outlives_promoting_the_rewording_first():
    start = argument(G1="Brakes hold")
    linked = run(start, Ledger(), batch_of("a", create("Solution", "Test", "G1")), {})
    promoted = argument(G1="Brakes hold on ice")
    replayed = run(promoted, Ledger(), linked.batch, {}, mode="overtaken")
    working = Checked.of(CheckInputs(replayed.delta.after, promoted, replayed.ledger))
    findings = working.findings(Draft.over(promoted).accepted)
    assert brief(findings, REWORDED) == [("problem", ["G1", "Sn1"], ["a"])]


def test_rewording_reaches_evidence_under_an_away_goal():
    away = {"citation": True, "cites": "G2", "module": "far"}
    draft = Draft.over(argument("G1>Sn1", G1=away, G2="Brakes hold"))
    introduced = draft.stage("a", reword("G2", "Brakes hold on ice"))
    assert brief(introduced, REWORDED) == [("problem", ["G1", "Sn1", "G2"], ["a"])]


def test_overwriting_takes_two_groups_on_one_text():
    german = (Translation("text", "de", "Hält"),)
    draft = Draft.over(argument(G1={"text": "Holds", "translations": german}))
    draft.stage("a", reword("G1", "It holds"), reword("G1", "It still holds"))
    draft.stage("b", reword("G1", "Es hält", language="de"), reword("G1", "N", field="description"))
    assert draft.findings("overwritten-wording") == []
    introduced = draft.stage("b", reword("G1", "It holds well"))
    assert brief(introduced, "overwritten-wording") == [("advisory", ["G1"], ["a", "b"])]


def test_naming_what_another_group_created_overwrites_nothing():
    draft = Draft.over(argument(G1="Top holds"))
    draft.stage("a", create("Claim", "Brakes hold", "G1"))
    draft.stage("b", {"type": "UpdateElementName", "element": "G2", "name": "Braking"})
    assert draft.findings("overwritten-wording") == []


def test_a_group_that_joins_a_conflict_hears_of_it():
    draft = Draft.over(argument("G1>G2 G1>G3", G2="Brakes hold"))
    draft.stage("a", reword("G3", "Brakes hold"))
    joined = draft.stage("b", create("Context", "Dry roads", "G3"))
    assert brief(joined, "duplicate-claim") == [("problem", ["G2", "G3"], ["a", "b"])]
    assert brief(draft.stage("b", link("G2", "C1", "AddInContextOf")), "duplicate-claim") == []
