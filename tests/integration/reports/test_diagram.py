import pytest
from lxml import etree

from tests.integration.modes import embedded_only

# Neither the transport nor the database has a part in these.
pytestmark = embedded_only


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


def test_a_frame_has_the_statuses_of_its_view_and_the_svg_those_of_its_time(case):
    def framed(view):
        frame = case.get("diagram", view=view)
        return [each["status"] for each in (*frame["boxes"], *frame["arrows"])]

    def filed(**query):
        drawn = etree.fromstring(case.export(format="svg", **query))
        return drawn.findtext("{*}title").rpartition(": ")[2]

    assert framed("accepted") == ["incomplete", "incomplete", "supported"]
    # Rewording G2 makes G1 suspect, which no file can tell.
    assert framed("presentation")[0] == "in_doubt"
    case.submit(case.get("draft")["groups"][0]["id"])
    case.apply(case.plan())
    assert (filed(), filed(version=2)) == ("in doubt", "incomplete")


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
        return etree.fromstring(content).xpath("//*[@data-id]/*[local-name()='text']/text()")

    response = case.request("GET", "export", params={"format": "svg"})
    assert response.headers["content-type"] == "image/svg+xml"
    assert response.headers["content-disposition"].startswith('attachment; filename="Pump _b_.svg"')
    assert words(response.content) == [
        *("G1", "The pump is safe", "incomplete"),
        *("G2", "It stops", "incomplete"),
    ]
    assert words(case.export(format="svg", version=1)) == []
