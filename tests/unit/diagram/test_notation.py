import pytest
from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module
from casewright_core.diagram import svg
from casewright_core.diagram.lettering import paragraphs, width_of, wrap
from casewright_core.refusal import Refusal
from tests.unit.checks.building import argument
from tests.unit.diagram.drawn import ROLES, boxes, exported, frame, said, whole


def box_of(id, **fields):
    return boxes(whole(argument(**{id: {"text": "Words"} | fields})))[id]


def test_each_role_has_its_own_symbol():
    drawn = [box_of("G1", role=role) for role in ROLES if role != "other"]
    assert len({(box.figures[0].path, *said(box, "name")) for box in drawn}) == len(drawn)
    assert box_of("Sn1").width == box_of("Sn1").height
    assert said(box_of("A1"), "name") == ["A1", "A"]
    assert said(box_of("J1"), "name") == ["J1", "J"]


def test_arrowheads_tell_the_kinds_apart():
    arrows = whole(argument("G1>G2 G1@C1 G1!G3")).arrows
    assert {arrow.kind: arrow.figures[0].style for arrow in arrows} == {
        "supported_by": "solid",
        "in_context_of": "hollow",
        "challenged_by": "line",
    }
    drawn = exported(argument("G1>G2 G1!G3"))
    assert drawn.xpath("//*[@stroke-dasharray]/../@data-kind") == ["challenged_by"]


def test_decorators_are_drawn_and_named():
    flags = [{"undeveloped": True}, {"abstract": True}, {"undeveloped": True, "abstract": True}]
    drawn = [box_of("G1", **each) for each in (*flags, {"defeated": True})]
    assert len({box.figures[1].path for box in drawn}) == 4
    assert [box.label.removeprefix("Goal G1, ") for box in drawn] == [
        "undeveloped",
        "uninstantiated",
        "undeveloped, uninstantiated",
        "defeated",
    ]


def test_an_away_goal_shows_what_it_cites_its_module_and_claim_points():
    elements = [
        Element("G1", "goal", "top", "G1", citation=True, cites="G2"),
        Element("G2", "goal", "sub", "G2", "The brakes hold"),
        Element("G3", "goal", "top", "G3", "The truck stops", claim_points=("G2",)),
    ]
    link = Link("L1", "supported_by", "G3", "G1", claim_points=("G2",))
    modules = [Module("top"), Module("sub", "Braking")]
    picture = whole(Argument.of("Case", "omg23", elements, [link], modules))
    away = boxes(picture)["G1"]
    assert (said(away, "text"), said(away, "note")) == (["The brakes hold"], ["Braking"])
    assert said(boxes(picture)["G3"], "note") == ["G2"]
    assert said(picture.arrows[0], "note") == ["incomplete", "G2"]


@pytest.mark.parametrize(
    "text",
    [
        "The truck stops within 1.5 m of a stop demand on a dry floor. " * 4,
        "搬送車は、乾いた床の上で「停止要求」から1.5メートル以内に停止する。" * 4,
        "รถหยุดภายในระยะที่กำหนดบนพื้นแห้ง" * 4,
        "تتوقف الشاحنة ضمن المسافة المحددة " * 4,
        "W" * 300,
    ],
)
def test_wrapping_keeps_every_letter_within_the_width(text):
    lines, cut = wrap(paragraphs(text), 168)
    assert not cut
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(0 < width_of(line) <= 168 for line in lines)
    assert all(line[0] not in "、。」" and width_of(line[0]) for line in lines)


def test_lines_break_where_a_reader_expects():
    assert wrap(["Test report TR-40"], 100)[0] == ["Test report", "TR-40"]
    assert wrap(["OperationalDesignDomain"], 120)[0] == ["OperationalDesign", "Domain"]
    assert paragraphs("One\n  line:\n- first\n- second\n\nEnd") == [
        "One line:",
        "- first",
        "- second",
        "End",
    ]


def test_a_long_text_is_cut_on_the_canvas_and_whole_in_the_file():
    case = argument(G1="word " * 3_999 + "last")
    [shown], [filed] = frame(case).boxes, whole(case).boxes
    assert shown.cut
    assert shown.height < 250
    assert said(shown, "text")[-1].endswith("…")
    assert " ".join(said(filed, "text")) == shown.text == case.statement("G1")


def test_markup_stays_text():
    markup = '<script>a</script>"&'
    elements = [Element("G1", "goal", "m", markup, "]]><b>\x01", citation=True, cites="m")]
    case = Argument.of(markup, "omg23", elements, modules=[Module("m", "<i>")])
    drawn = exported(case)
    tags = {etree.QName(node).localname for node in drawn.iter()}
    assert tags == {"svg", "title", "desc", "rect", "g", "path", "text"}
    words = [node.text for node in drawn.iter("{*}text")]
    assert (words[0], words[-4:-1]) == (markup, [markup, "]]><b>\ufffd", "<i>"])


def test_an_empty_case_has_no_box_and_a_huge_one_is_refused(monkeypatch):
    assert not exported(argument()).xpath("//@data-id")
    monkeypatch.setattr(svg, "MOST_ELEMENTS", 1)
    with pytest.raises(Refusal, match="has 2 elements"):
        exported(argument("G1>G2"))
