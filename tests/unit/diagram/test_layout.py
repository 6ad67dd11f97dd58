from random import Random

import pytest

from casewright_core.argument.edit import Edit
from casewright_core.argument.records import Link, link_id
from tests.unit.checks.building import argument
from tests.unit.diagram.drawn import boxes, middle, tangle, whole
from tests.unit.diagram.geometry import assert_sound, crossings, points


def test_any_graph_is_drawn_whole_with_no_overlap_and_no_line_through_a_box():
    for seed in range(300):
        case = tangle(Random(seed))
        picture = whole(case)
        assert sorted(box.id for box in picture.boxes) == sorted(case.elements), seed
        assert sorted(arrow.id for arrow in picture.arrows) == sorted(case.links), seed
        assert_sound(picture)


def test_every_line_touches_both_its_ends():
    for seed in range(100):
        picture = whole(tangle(Random(seed)))
        drawn, arrows = boxes(picture), {arrow.id: arrow for arrow in picture.arrows}
        for arrow in picture.arrows:
            line = points(arrow)[:: -1 if arrow.kind == "challenged_by" else 1]
            for id, (x, y) in ((arrow.parent, line[0]), (arrow.child, line[-1])):
                if box := drawn.get(id):
                    assert box.x - 12 <= x <= box.x + box.width + 12, seed
                    assert box.y - 12 <= y <= box.y + box.height + box.foot + 12, seed
                else:
                    assert abs(x - arrows[id].x) + abs(y - arrows[id].y) <= 12, seed


def test_support_is_below_in_order_and_context_at_the_side():
    picture = whole(argument("G1>S1 G1@C1 G1@A1 S1>G3 S1>G2 S1>G4 G2>Sn1"))
    at = {id: middle(box) for id, box in boxes(picture).items()}
    assert at["A1"][0] < at["G1"][0] < at["C1"][0]
    assert at["A1"][1] == at["G1"][1] == at["C1"][1] < at["S1"][1] < at["G2"][1] < at["Sn1"][1]
    assert at["G3"][0] < at["G2"][0] < at["G4"][0]
    assert at["G1"][0] == at["S1"][0] == at["G2"][0] == at["Sn1"][0]


def test_shared_support_is_drawn_once_below_all_its_parents():
    drawn = boxes(whole(argument("G1>Sn1 G1>G2 G2>G3 G3>Sn1")))
    assert drawn["Sn1"].y > drawn["G3"].y + drawn["G3"].height


@pytest.mark.parametrize(
    "links",
    [
        "G1>G2 G1>G3 G2>Sn1 G2>Sn2 G3>Sn1 G3>Sn3",
        "G1>G2 G1>G3 G2@C1 G3@C1",
        "G1>G2 G1!G3 G1>G4",
        "G1@C1 G1@C2 G1>G2 C2!G3 C1!G4",
        "G1>G2 G2>G3 G3>G1",
        "G1>G2 G1>G4 G2>G3 G3>G2",
        "G1>Sn1 G1>Sn2 G2>Sn1 G2>Sn3",
        "G1>Sn1 G2>G4 G4>Sn1 G3>Sn1",
    ],
)
def test_lines_that_need_not_cross_do_not(links):
    assert crossings(whole(argument(links))) == []


def test_a_crossing_that_cannot_be_avoided_is_seen():
    links = " ".join(f"G{goal}>Sn{solution}" for goal in (1, 2, 3) for solution in (1, 2, 3))
    assert crossings(whole(argument(links)))


def test_a_challenge_to_a_link_points_at_that_link():
    edit = Edit(argument("G1>G2", G3="A doubt"))
    target = link_id("supported_by", "G1", "G2")
    edit.put(Link(link_id("challenged_by", target, "G3"), "challenged_by", target, "G3"))
    support, challenge = whole(edit.argument).arrows
    assert points(challenge)[-1] == (support.x, support.y)


def test_an_addition_leaves_other_branches_as_they_were():
    links = "G1>G2 G1>G3 G1>G4 G2>Sn1 G2>Sn2 G3>Sn3 G4>Sn4"
    before, after = (boxes(whole(argument(each))) for each in (links, f"{links} G4>Sn5"))
    for id in ("G2", "G3", "Sn1", "Sn2", "Sn3"):
        assert (after[id].x, after[id].y) == (before[id].x, before[id].y)
    assert abs(after["G4"].x - before["G4"].x) < 100


def test_loose_elements_wrap_into_rows_after_the_argument():
    picture = whole(argument("G1>G2", **{f"Sn{number}": "Loose" for number in range(100)}))
    assert picture.boxes[0].id == "G1"
    assert picture.width < 2000
    assert_sound(picture)


def test_depth_needs_no_recursion():
    ring = argument(" ".join(f"G{at}>G{(at + 1) % 3_000}" for at in range(3_000)))
    assert len(whole(ring).boxes) == 3_000
