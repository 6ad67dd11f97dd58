from dataclasses import replace
from random import Random

import pytest

from casewright_core.argument.records import Translation, link_id
from casewright_core.queries.diagram import MOST_BOXES
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.unit.checks.building import argument, create, link, remove, reword, unlink
from tests.unit.diagram.drawn import boxes, drafted, frame, said, tangle
from tests.unit.diagram.geometry import assert_sound

SMALL = argument("G1>G2 G1>G3 G2>G4 G4>Sn1 G3>Sn2 G3@C1")


@pytest.fixture(scope="module")
def bushy():
    return Snapshot.of(argument(" ".join(f"G{(at - 1) // 4}>G{at}" for at in range(1, 3_000))))


def ids(found):
    return set(boxes(found))


def test_a_small_case_opens_whole_and_a_large_one_by_whole_levels(bushy):
    assert ids(frame(SMALL)) == set(SMALL.elements)
    found = frame(bushy)
    assert (found.depth, len(found.boxes)) == (2, 21)
    assert [box.hidden_children for box in found.boxes] == [0] * 5 + [4] * 16


def test_a_level_too_wide_to_read_stays_closed():
    links = " ".join(f"G0>G{a} " + " ".join(f"G{a}>G{a}{b}" for b in range(8)) for a in (1, 2, 3))
    assert ids(frame(argument(links))) == {"G0", "G1", "G2", "G3"}


def test_a_frame_reads_only_what_it_shows(bushy):
    class Counting:
        def __init__(self, records):
            self.records, self.read = records, set()

        def __getitem__(self, id):
            self.read.add(id)
            return self.records[id]

        def get(self, id):
            self.read.add(id)
            return self.records.get(id)

        def __contains__(self, id):
            return id in self.records

    elements, links = Counting(bushy.argument.elements), Counting(bushy.argument.links)
    snapshot = replace(bushy, argument=replace(bushy.argument, elements=elements, links=links))
    frame(snapshot, "accepted")
    elements.read.clear()
    links.read.clear()
    assert "G2999" in ids(frame(snapshot, "accepted", reveal="G2999"))
    assert len(elements.read) + len(links.read) < 600


def test_collapsing_expanding_and_the_most_that_a_frame_holds(bushy):
    found = frame(bushy, collapsed="G1,gone", expanded="G20")
    assert boxes(found)["G1"].hidden_children == 4
    assert ids(found) == {f"G{at}" for at in (*range(5), *range(9, 21), *range(81, 85))}
    everything = frame(bushy, depth=100)
    assert (len(everything.boxes), everything.full, found.full) == (MOST_BOXES, True, False)


def test_what_is_revealed_is_shown_even_in_a_full_frame(bushy):
    assert "G2999" in ids(frame(bushy, depth=100, reveal="G2999"))


def test_thousands_of_children_come_a_page_at_a_time():
    wide = Snapshot.of(argument(" ".join(f"G1>Sn{at}" for at in range(5_000)) + " G1@C1"))
    first = frame(wide)
    assert (first.boxes[0].shown_children, first.boxes[0].hidden_children) == (21, 4_980)
    assert "C1" in ids(first)
    assert len(frame(wide, expanded="G1:60").boxes) == 62
    assert ids(frame(wide, reveal="Sn4000")) == ids(first) | {"Sn4000"}


def test_a_long_chain_shows_its_top_and_the_stretch_above_what_is_revealed():
    chain = Snapshot.of(argument(" ".join(f"G{at}>G{at + 1}" for at in range(10_000))))
    assert len(frame(chain).boxes) == 25
    for asked in ({}, {"focus": "G5"}):
        found = boxes(frame(chain, reveal="G9000", **asked))
        assert "G9000" in found
        assert len(found) < 80
        assert found["G8976"].hidden_parents == 1


def test_many_roots_come_a_page_at_a_time():
    loose = Snapshot.of(argument(**{f"G{at}": f"Part {at}" for at in range(500)}))
    assert (len(frame(loose).boxes), frame(loose).hidden_roots) == (30, 470)
    assert frame(loose, roots=90, reveal="G400").hidden_roots == 409


def test_revealing_opens_what_was_collapsed_but_not_the_focus():
    assert "Sn1" in ids(frame(SMALL, collapsed="G1,G2", reveal="Sn1"))
    wanted = link_id("supported_by", "G4", "Sn1")
    assert wanted in {arrow.id for arrow in frame(SMALL, depth=0, reveal=wanted).arrows}
    assert ids(frame(SMALL, focus="G2", reveal="Sn2,gone")) == {"G2", "G4", "Sn1"}


def test_whatever_the_graph_any_record_can_be_revealed_and_the_counts_add_up():
    for seed in range(150):
        random = Random(seed)
        case = tangle(random)
        snapshot = Snapshot.of(case)
        assert ids(frame(snapshot, depth=100)) == set(case.elements), seed
        wanted = random.choice(sorted([*case.elements, *case.links]))
        closed = ",".join(random.sample(sorted(case.elements), len(case.elements) // 2))
        found = frame(snapshot, depth=1, roots=1, collapsed=closed, reveal=wanted)
        assert wanted in {each.id for each in (*found.boxes, *found.arrows)}, seed
        for box in found.boxes:
            drawn = sum(arrow.parent == box.id for arrow in found.arrows)
            assert drawn + box.hidden_children == len(case.below.get(box.id, ()))
        assert_sound(found)


def test_a_module_is_drawn_with_the_edge_of_its_neighbours():
    other = {"module": "other", "text": "Elsewhere"}
    case = argument("G1>G2 G2>G3 G3>G4", G2=other, G3=other)
    assert ids(frame(case, module="other")) == {"G2", "G3", "G4"}
    assert ids(frame(case, module="main")) == {"G1", "G2", "G4"}


def test_the_draft_is_marked_with_its_groups_and_tombstones():
    draft = drafted(SMALL, create("Claim", "New", "G3"), reword("G2", "Other"), remove("Sn1"))
    found = frame(draft)
    marks = {box.id: (box.change, box.groups) for box in found.boxes if box.change}
    assert marks == {
        "G5": ("added", ["group"]),
        "G2": ("changed", ["group"]),
        "Sn1": ("removed", ["group"]),
    }
    assert {a.child: a.change for a in found.arrows if a.change} == {
        "G5": "added",
        "Sn1": "removed",
    }
    assert (found.changed_elements, found.changed_links) == (["G2", "Sn1", "G5"], [])
    assert ids(frame(draft, "working")) == ids(found) - {"Sn1"}
    assert ids(frame(draft, "accepted")) == set(SMALL.elements)


def test_a_moved_element_stands_under_its_new_parent():
    found = frame(drafted(SMALL, {"type": "MoveElement", "element": "Sn1", "parent": "G3"}))
    assert boxes(found)["Sn1"].home == link_id("supported_by", "G3", "Sn1")


def test_a_cycle_that_the_draft_cuts_loose_is_still_drawn():
    draft = drafted(SMALL, link("G4", "G2"), unlink("G1", "G2"))
    assert ids(frame(draft, "working")) == set(SMALL.elements)


def test_hidden_changes_are_flagged_on_the_box_that_hides_them():
    found = frame(drafted(SMALL, reword("Sn1", "Other")), depth=1)
    assert [box.id for box in found.boxes if box.hidden_changes] == ["G2"]
    assert found.changed_elements == ["Sn1"]


def test_changes_only_shows_the_changes_and_the_way_to_them():
    draft = drafted(SMALL, reword("G4", "Other"), unlink("G3", "Sn2"))
    found = frame(draft, changes_only=True)
    assert ids(found) == {"G1", "G2", "G4", "G3", "Sn2"}
    assert found.changed_links == [link_id("supported_by", "G3", "Sn2")]
    assert ids(frame(draft, changes_only=True, focus="G2")) == {"G2", "G4"}
    assert frame(SMALL, changes_only=True).boxes == []


def test_boxes_count_their_findings():
    snapshot = Snapshot.of(argument("G1>G2 G2>G1 G1>Sn1"))
    for box in frame(snapshot).boxes:
        found = snapshot.checked.findings(snapshot.checked, element=box.id)
        assert box.problems + box.advisories == len(found)
    assert boxes(frame(snapshot))["G2"].problems


def test_the_language_asked_for_is_drawn():
    case = argument(G1={"text": "Safe", "translations": (Translation("text", "ja", "安全"),)})
    assert said(frame(case, language="ja").boxes[0], "text") == ["安全"]


@pytest.mark.parametrize(
    ("view", "asked", "cause"),
    [
        ("working", {"focus": "G9"}, "no element with the id 'G9'"),
        ("working", {"module": "M9"}, "no module with the id 'M9'"),
        ("accepted", {"changes_only": True}, "needs the presentation view"),
    ],
)
def test_refusals_name_the_cause(view, asked, cause):
    with pytest.raises(Refusal, match=cause):
        frame(SMALL, view, **asked)
