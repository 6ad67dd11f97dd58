from itertools import pairwise
from urllib.parse import quote

import pytest

from tests.unit.checks.building import Draft, argument, create, link, remove, reword, unlink


@pytest.fixture
def draft():
    draft = Draft.over(argument("G1>S1 S1>G2 G1>S2 G2>Sn1 Sn1>G3 G1>G10"))
    draft.stage("a", reword("G2", "The pump is safe and secure"), link("G3", "S1"))
    return draft


def test_problems_come_first_and_new_conflicts_first_among_them(draft):
    assert [(f.check, f.new) for f in draft.findings(severity="problem")] == [
        ("evidence-claim-reworded", True),
        ("support-cycle", True),
        ("strategy-without-support", False),
        ("illegal-link", False),
    ]
    findings = draft.findings()
    assert findings[:4] == draft.findings(severity="problem")
    assert draft.working.counts(draft.accepted) == {
        "problems": 4,
        "advisories": len(findings) - 4,
        "new_problems": 2,
    }
    assert all(quote(finding.id, safe="") == finding.id for finding in findings)


def test_filters_and_slices_agree_with_the_whole_list(draft):
    whole, listing = draft.findings(), draft.working.findings(draft.accepted)
    assert len(listing) == len(whole) > 7
    for part in (slice(0, 3), slice(3, 7), slice(6, 99), slice(5, 2), slice(None, None, -2), -1):
        assert listing[part] == whole[part]
    for new in (True, False):
        assert draft.findings(new=new) == [f for f in whole if f.new == new]
    assert draft.findings(element="G2", new=True, severity="problem") == whole[:2]
    assert draft.findings("no-such-check") == []


def test_an_old_problem_is_neither_new_nor_introduced_when_touched(draft):
    introduced = draft.stage("b", reword("S2", "Argue over valves"))
    assert introduced == []
    [finding] = draft.findings("strategy-without-support")
    assert (finding.new, finding.groups) == (False, ["b"])


def test_a_chain_ten_thousand_deep():
    ids = [f"G{n}" for n in range(1, 10_001)]
    chain = " ".join(f"{parent}>{child}" for parent, child in pairwise(ids))
    draft = Draft.over(argument(f"{chain} G1@C1", G10000="The pump is safe"))
    [circle] = draft.stage("a", link("G10000", "G1"))
    assert circle.elements == ids
    assert len(circle.message) < 300
    introduced = draft.stage("a", unlink("G5000", "G5001"))
    assert [f.elements for f in introduced if f.check == "sccg-cl-5"] == [["G10000"]]
    assert draft.findings("support-cycle") == []


def test_five_thousand_identical_claims_under_one_goal():
    ids = [f"G{n}" for n in range(2, 5_002)]
    links = " ".join(f"G1>{id}" for id in ids)
    draft = Draft.over(argument(links, **dict.fromkeys(["G1", *ids], "Brakes hold")))
    assert draft.stage("a", remove("G2")) == []
    grown = draft.stage("b", create("Claim", "Brakes hold", "G1"))[0]
    assert (grown.check, len(grown.elements)) == ("duplicate-claim", 5_001)
    assert len(grown.message) < 300
    assert "detached-element" in [finding.check for finding in draft.stage("b", remove("G1"))]
