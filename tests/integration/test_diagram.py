import pytest
from lxml import etree


@pytest.fixture
def case(stack):
    """Version 2 has G1 over G2; the draft rewords G2 and adds Sn1."""
    case = stack.person("author").new_case("Pump <b>")
    top = {"type": "CreateClaim", "ref": "$top", "text": "The pump is safe"}
    case.submit(case.stage(top, {"type": "CreateClaim", "parent": "$top", "text": "It stops"}))
    case.apply(case.plan())
    case.stage(
        {"type": "UpdateElementText", "element": "G2", "text": "It halts"},
        {"type": "CreateSolution", "parent": "G2", "text": "Stop test"},
    )
    return case


def test_a_frame_is_one_revision_of_one_view(case):
    [group] = case.get("draft")["groups"]
    frame = case.get("diagram", view="presentation")
    assert (frame["view"], frame["working_revision"]) == ("presentation", case.revision())
    assert [(box["id"], box["change"], box["groups"]) for box in frame["boxes"]] == [
        ("G1", None, []),
        ("G2", "changed", [group["id"]]),
        ("Sn1", "added", [group["id"]]),
    ]
    [top] = case.get("diagram", view="presentation", collapsed="G1")["boxes"]
    assert (top["hidden_children"], top["hidden_changes"]) == (1, True)


def test_an_assessor_is_drawn_nothing_of_the_draft(stack, case):
    assessed = case.add_member(stack.person("assessor"), "assessor")
    frame = assessed.get("diagram", reveal="Sn1")
    assert [box["text"] for box in frame["boxes"]] == ["The pump is safe", "It stops"]
    assert not any(box["groups"] or box["hidden_children"] for box in frame["boxes"])
    assert assessed.request("GET", "diagram", params={"view": "presentation"}).status_code == 403


@pytest.mark.parametrize(
    ("params", "status", "cause"),
    [
        ({"focus": "G9"}, 404, "G9"),
        ({"expanded": "G1:many"}, 422, "expanded"),
        ({"depth": -1}, 422, "depth"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(case, params, status, cause):
    response = case.request("GET", "diagram", params=params)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_the_svg_is_the_accepted_content_of_a_version(case):
    def words(content):
        return [node.text for node in etree.fromstring(content).iter("{*}text")]

    response = case.request("GET", "export", params={"format": "svg"})
    assert response.headers["content-type"] == "image/svg+xml"
    assert response.headers["content-disposition"].startswith('attachment; filename="Pump _b_.svg"')
    assert words(response.content) == ["G1", "The pump is safe", "G2", "It stops"]
    assert words(case.export(format="svg", version=1)) == []
