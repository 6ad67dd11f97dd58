"""Following a case's revisions as server-sent events."""

import json
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.integration.clients import ok


def claim(text):
    return {"type": "CreateClaim", "ref": "$new", "text": text}


@pytest.fixture
def case(stack):
    return stack.person("author").new_case()


def messages(response):
    """Each message that has data, as its fields."""
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
            continue
        if "data" in fields:
            yield fields | {"data": json.loads(fields["data"])}
        fields = {}


@contextmanager
def following(case, **options):
    with case.client.http.stream("GET", f"/cases/{case.id}/events", **options) as response:
        assert response.status_code == 200
        assert response.headers["content-type"].startswith("text/event-stream")
        yield messages(response)


def test_a_new_stream_starts_from_now_and_has_every_later_revision_in_order(case):
    case.stage(claim("Before anyone listened."))
    with following(case) as stream:
        staged = [case.stage(claim(f"Claim {number} holds.")) for number in range(5)]
        for expected in staged:
            message = next(stream)
            assert message["id"] == str(expected["working_revision"])
            assert message["data"]["revision"] == expected["working_revision"]
            assert message["data"]["elements"] == [expected["created"]["$new"]]
            assert message["data"]["group_id"] == expected["group_id"]


def test_a_stream_resumes_and_the_header_outranks_the_address(case):
    first, second, third = (case.stage(claim(text))["working_revision"] for text in "ABC")
    since_first = {"after_revision": first}
    with following(case, params=since_first) as stream:
        assert [next(stream)["id"], next(stream)["id"]] == [str(second), str(third)]
    with following(case, params=since_first, headers={"Last-Event-ID": str(second)}) as stream:
        assert next(stream)["id"] == str(third)


def test_every_change_is_an_event_in_order_and_an_assessor_hears_only_of_theirs(stack, case):
    assessor = case.add_member(stack.person("assessor"), "assessor")
    with following(case) as stream, following(assessor) as theirs:
        staged = case.stage(claim("Drafted."))
        ok(case.request("POST", "comments", json={"subject_id": staged["group_id"], "text": "Hm"}))
        case.consent()
        ok(case.request("PUT", "archived", json={"archived": True}))
        names = [next(stream).get("event") for _ in range(4)]
        assert names == [None, "comment", "consent", "archive"]
        assert [next(theirs)["event"] for _ in range(2)] == ["consent", "archive"]


def test_a_refusal_comes_as_a_status_before_the_stream_opens(stack, case):
    assert case.as_(stack.person()).request("GET", "events").status_code == 404
    assert case.request("GET", "events", headers={"Last-Event-ID": "x"}).status_code == 422


def test_a_stream_ends_when_access_does(stack, case):
    viewer = stack.person("viewer")
    with following(case.add_member(viewer, "viewer")) as stream:
        ok(case.request("DELETE", f"members/{viewer.username}"))
        assert [(m["event"], m["data"]["code"]) for m in stream] == [("refused", "not-found")]


def test_an_open_stream_does_not_hold_up_shutdown(start_stack):
    stack = start_stack()
    with following(stack.admin.new_case()) as stream:
        assert stack.server.stop() == 0
        with suppress(httpx.RemoteProtocolError):
            assert list(stream) == []
    assert "graceful shutdown exceeded" not in stack.server.output()
    assert "Traceback" not in stack.server.output()
