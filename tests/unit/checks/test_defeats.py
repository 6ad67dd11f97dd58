import pytest

from casewright_core.argument.records import link_id
from casewright_core.checks.waivers import Waived
from tests.unit.checks.building import Draft, argument, flagged, link, unlink

CHECK = "rests-on-defeated"
DEFEATED = {"defeated": True}
FAR = {"module": "far"}


def cites(id):
    return {"citation": True, "cites": id}


@pytest.mark.parametrize(
    ("links", "elements", "expected"),
    [
        ("G1>G2 G2>G9", {}, ["G2", "G9"]),
        ("G1@G9 G1>G2 G2>G9", {}, ["G1", "G2", "G9"]),
        ("G1>G2", {"G2": cites("G9")}, ["G2", "G9"]),
        ("G1>G2", {"G2": cites("G3"), "G3": cites("G9")}, ["G3", "G9"]),
        ("G1>G2", {"G2": {"claim_points": ("G9",)}}, ["G2", "G9"]),
        ("G1>M1", {"M1": cites("far"), "G9": DEFEATED | FAR}, ["M1", "G9"]),
        ("G9>G2", {}, ["G9"]),
        ("G9>G2", {"G3": cites("G9") | FAR}, ["G9"]),
        # A challenge of its own support does not make the top goal a counter-claim.
        ("G1>G2 G2>G9 G2!G1", {}, ["G2", "G9"]),
        ("G1!G9 G1>G9", {}, ["G1", "G9"]),
        ("G1!G9", {}, None),
        ("G1!G2 G2>G9", {}, None),
        ("G1!G2 G2>G3 G3>G9", {}, None),
        ("G1!G2", {"G2": cites("G9")}, None),
        ("G1!G2 G2>G3 G3>G9 G1>G3", {}, ["G3", "G9"]),
    ],
)
def test_what_leans_on_a_defeated_goal(links, elements, expected):
    case = argument(links, **{"G9": DEFEATED} | elements)
    assert flagged(case, CHECK) == ([("problem", expected)] if expected else [])


def test_a_link_is_defeated_by_its_mark_or_by_an_upheld_challenge():
    draft, id = Draft.over(argument("G1>G2 G1!G3")), link_id("supported_by", "G1", "G2")
    [marked] = draft.stage("a", {"type": "SetDefeated", "element": id})
    assert (marked.check, marked.elements) == (CHECK, ["G1", "G2"])
    assert "G1 rests on the link from G1 to G2, which is marked defeated" in marked.message
    draft.stage("a", {"type": "ClearDefeated", "element": id}, link(id, "G3", "AddChallenge"))
    assert draft.findings(CHECK) == []
    draft.stage("a", link(id, "G3", "SetChallengeState") | {"state": "upheld", "reason": "Seen"})
    [upheld] = draft.findings(CHECK)
    assert "the upheld challenge from G3" in upheld.message


def test_a_defeat_far_below_a_counter_claim_counts_once_the_argument_uses_it():
    draft = Draft.over(argument("G1!G2 G2>G3 G3>G4 G4>G5 G5>Sn1", Sn1=DEFEATED))
    draft.stage("a", link("G1", "G3"))
    assert [finding.elements for finding in draft.findings(CHECK)] == [["G5", "Sn1"]]
    draft.stage("a", unlink("G1", "G3"))
    assert draft.findings(CHECK) == []


def test_a_waiver_of_one_upheld_challenge_does_not_cover_the_next():
    draft = Draft.over(argument("G1>G2 G2!G3 G2!G4"))

    def uphold(challenger):
        ends = link("G2", challenger, "SetChallengeState")
        draft.stage("a", ends | {"state": "upheld", "reason": "Seen"})
        return *draft.findings(CHECK), draft.working.inputs.argument

    first = uphold("G3")
    waived = Waived.of(*first)
    assert (waived.covers(*first), waived.covers(*uphold("G4"))) == (True, False)
