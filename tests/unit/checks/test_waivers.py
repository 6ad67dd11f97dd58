import pytest

from casewright_core import checkpoint
from casewright_core.checks.waivers import Waived
from tests.integration.writing import FIXTURES
from tests.unit.checks.building import reword
from tests.unit.drafts.staging import Draft

# Sn1 cites an artifact with a location, which release 0.1.0 did not read.
CROSSING = FIXTURES / "acme-level-crossing.assurancecase"
# As that release stored it.
RELEASED = Waived(
    finding_id="sccg-ev-7.Sn1",
    check="sccg-ev-7",
    severity="advisory",
    message="Sn1 has no version, date or owner: record them as its evidence details.",
    elements=["Sn1"],
    watched=["Sn1"],
    fingerprint="sha256:e4747ca7b395b470e23fb282e2bb1f532c279241c81badeb872e7883aef81877",
)


def finding_in(snapshot):
    finding = snapshot.checked.finding(snapshot.accepted.checked, RELEASED.finding_id)
    assert finding
    return finding, snapshot.argument


def relocate(location):
    return {"type": "SetEvidence", "element": "Sn1", "location": location}


def test_a_waiver_of_the_first_release_covers_a_solution_whose_artifact_is_read_since():
    draft = Draft(CROSSING)
    draft.stage(reword("G1", "The crossing harms nobody"))
    finding, argument = finding_in(draft.accepted)
    assert argument.elements["Sn1"].evidence.location
    assert RELEASED.covers(finding, argument)
    assert RELEASED.covers(*finding_in(draft.snapshot))
    assert RELEASED.covers(finding, checkpoint.unpack_argument(checkpoint.pack_argument(argument)))


@pytest.mark.parametrize("change", [reword("Sn1", "Other trials"), relocate("other.xlsx")])
def test_it_does_not_cover_a_solution_that_has_changed(change):
    draft = Draft(CROSSING)
    draft.stage(change)
    assert not RELEASED.covers(*finding_in(draft.snapshot))


def test_a_new_waiver_is_bound_to_what_the_artifact_says_too():
    draft = Draft(CROSSING)
    draft.stage(relocate(""))
    waived = Waived.of(*finding_in(draft.snapshot))
    assert waived.covers(*finding_in(draft.snapshot))
    assert not waived.covers(*finding_in(draft.accepted))
