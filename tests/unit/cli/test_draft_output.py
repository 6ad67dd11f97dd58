from casewright.client.draft_output import show_changes, show_diff
from casewright.client.terminal import table
from casewright_core.queries.views import Change, ElementView, OrderView

GOAL = {
    "id": "G1",
    "name": "G1",
    "role": "goal",
    "text": "The doors close.",
    "description": "",
    "undeveloped": False,
    "module": "m",
    "cites": None,
    "citation": False,
    "abstract": False,
    "defeated": False,
    "language": "",
    "translations": [],
    "claim_points": [],
    "evidence": None,
}


def shown(capsys, before, after):
    change = Change(
        id="G1", kind="element", change="changed", summary="S", before=before, after=after
    )
    show_changes([change])
    return [line.strip() for line in capsys.readouterr().out.splitlines()[1:]]


def test_every_field_that_changed_is_shown_and_no_other(capsys):
    german = {"field": "text", "language": "de", "text": "Die Türen schließen."}
    after = GOAL | {"undeveloped": True, "role": "strategy", "translations": [german]}
    assert shown(capsys, ElementView(**GOAL), ElementView(**after)) == [
        "role: [-goal-]{+strategy+}",
        "undeveloped: [-no-]{+yes+}",
        "text (de): {+Die Türen schließen.+}",
    ]


def test_a_new_line_break_is_visible(capsys):
    after = ElementView(**GOAL | {"text": "The doors\nclose."})
    assert shown(capsys, ElementView(**GOAL), after) == [r"The doors[- -]{+\n+}close."]


def test_an_order_is_shown_as_its_children(capsys):
    before, after = (OrderView(kind="supported_by", children=c) for c in (["A", "B"], ["B", "A"]))
    assert shown(capsys, before, after) == ["children: [-A-]{+B+}, [-B-]{+A+}"]


def test_carriage_returns_show_in_a_diff_only_when_they_are_the_difference(capsys):
    head = "--- a\n+++ b\n@@ -1,1 +1,1 @@\n"
    show_diff(head + "-old\r\n+new\r\n")
    assert capsys.readouterr().out == head + "-old\n+new\n"
    show_diff(head + "-same\r\n+same\n")
    assert capsys.readouterr().out == head + "-same\\r\n+same\n"


def test_columns_line_up_whatever_the_script(capsys):
    table(("NAME", "ROLE"), [("昇降機", "admin"), ("a\nb", "viewer")])
    assert capsys.readouterr().out == "NAME    ROLE\n昇降機  admin\na b     viewer\n"
