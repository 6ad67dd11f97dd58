"""Comment threads: what they keep, who hears of them, and what an assessor never sees."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_wire.messages import accounts, cases, comments
from casewright_wire.messages.calls import Credential
from tests.integration.clients import ok
from tests.integration.in_process import Services
from tests.integration.observing import promote, ready, refusal, texts
from tests.integration.writing import ROBOT, claim, remove, reword

SECRET = "The horn is not yet loud enough"


@pytest.fixture
def case(stack):
    return stack.admin.import_case(ROBOT)


@pytest.fixture(scope="module")
def outsider(stack):
    return stack.person("assessor")


@pytest.fixture
def assessor(case, outsider):
    return case.add_member(outsider, "assessor")


def try_comment(case, subject_id, text="Please reword this.", **more):
    return case.request("POST", "comments", json={"subject_id": subject_id, "text": text, **more})


def comment(case, *arguments, **more):
    return ok(try_comment(case, *arguments, **more))


def try_reply(case, thread, text="Done.", **more):
    return case.request("POST", f"comments/{thread['id']}/replies", json={"text": text, **more})


def subjects(case, **query):
    return [thread["subject_id"] for thread in case.get("comments", **query)["items"]]


def replies(case, thread):
    return [reply["text"] for reply in case.get(f"comments/{thread['id']}")["replies"]]


def link_between(case, parent, child):
    return case.get("links", parent=parent, child=child)["items"][0]["id"]


def test_a_thread_keeps_its_wording_through_promotion_and_removal(case):
    said, link = texts(case)["G4"], link_between(case, "G2", "G4")
    staged = ready(case, reword("G4", "The scanner sees a leg"), title="Shorter")
    group, revision = staged["group_id"], case.revision()
    made = [comment(case, id) for id in ("G4", link, group)]
    made.append(comment(case, "G4", audience="everyone"))
    assert case.revision() == revision
    assert {thread["working_revision"] for thread in made} == {revision}
    assert [(t["quote"]["kind"], t["quote"]["text"]) for t in made] == [
        ("element", "The scanner sees a leg"),
        ("link", "The scanner sees a leg"),
        ("group", ""),
        ("element", said),
    ]

    def standings():
        listed = case.get("comments")["items"]
        assert [thread["quote"] for thread in listed] == [thread["quote"] for thread in made]
        return [thread["standing"] for thread in listed]

    case.apply(case.plan())
    assert standings() == ["unchanged", "unchanged", "unchanged", "changed"]
    promote(case, remove("G4"))
    assert standings() == ["removed", "removed", "unchanged", "removed"]
    ok(try_reply(case, made[0]))
    assert replies(case, made[0]) == ["Done."]
    refusal(try_comment(case, "G4"), 404, "not-found")


def try_to(case, verb, thread):
    return case.request("POST", f"comments/{thread['id']}/{verb}")


def test_a_thread_is_resolved_and_reopened_by_its_starter_or_an_author(stack, case, assessor):
    viewer = case.add_member(stack.person(), "viewer")
    ours, other = comment(case, "G2", audience="everyone"), comment(viewer, "G3")
    for outsider in (viewer, assessor):
        refusal(try_to(outsider, "resolve", ours), 403, "forbidden")
    resolved = ok(try_to(case, "resolve", other))
    assert (resolved["state"], resolved["resolved_by"]) == ("resolved", "admin")
    assert (subjects(case, state="open"), subjects(case, state="resolved")) == (["G2"], ["G3"])
    reopened = ok(try_to(viewer, "reopen", other))
    assert (reopened["state"], reopened["resolved_by"]) == ("open", None)
    ok(try_to(viewer, "resolve", other))
    assert subjects(case, state="open") == subjects(case, subject_id="G2") == ["G2"]
    assert case.get("comments", limit=1)["next_cursor"] == "1"
    assert case.revision() == 0
    assert "comment" not in [entry["kind"] for entry in case.get("history")["items"]]


def test_only_an_assessor_closes_an_assessors_thread_whatever_roles_become(stack, case, assessor):
    thread = comment(assessor, "G2", SECRET)
    assert (thread["by_assessor"], comment(case, "G2")["by_assessor"]) == (True, False)
    refusal(try_to(case, "resolve", thread), 403, "forbidden")
    case.add_member(assessor.client, "approver")
    for member in (case, assessor):
        refusal(try_to(member, "resolve", thread), 403, "forbidden")
    successor = case.add_member(stack.person(), "assessor")
    for _ in range(2):
        assert ok(try_to(successor, "resolve", thread))["state"] == "resolved"
    assert ok(try_to(case, "reopen", thread))["state"] == "open"
    entries = [each for each in successor.get("history")["items"] if each["kind"] == "comment"]
    assert [(e["actor"], e["details"]["state"], e["details"]["comment_id"]) for e in entries] == [
        (successor.client.username, "resolved", thread["id"]),
        ("admin", "open", thread["id"]),
    ]
    assert SECRET not in json.dumps(entries)


def test_a_thread_stored_without_its_authors_role_takes_it_from_the_audit_log(tmp_path):
    with Services(tmp_path) as services:
        case, admin = services.import_case(ROBOT), services.admin
        user = {"username": "guest", "password": "a long password"}
        services.run(services.bus.call(accounts.CreateUser(credential=admin, **user)))
        guest = Credential(secret=local.open_session(services.settings, "guest"), door="cookie")
        threads = []
        for role in ("author", "assessor", "viewer"):
            case.call(cases.SetMember, username="guest", role=role)
            services.time += timedelta(seconds=1)
            services.admin = guest
            fields = {"subject_id": "G1", "text": role, "audience": "everyone"}
            threads.append(case.call(comments.AddComment, **fields))
            services.admin = admin
            services.time += timedelta(seconds=1)
        with closing(sqlite3.connect(tmp_path / "casewright.db")) as db, db:
            db.execute("UPDATE threads SET record = json_remove(record, '$.by_assessor')")
        listed = case.call(comments.ListComments).items
        assert [thread.by_assessor for thread in listed] == [False, True, False]
        assert case.call(comments.ResolveComment, comment_id=threads[0].id).state == "resolved"
        with pytest.raises(Refusal, match="only an assessor closes it"):
            case.call(comments.ResolveComment, comment_id=threads[1].id)


def test_the_team_reaches_an_assessor_only_by_choice_or_in_answer(case, assessor):
    assert comment(case, "G1", SECRET)["audience"] == "team"
    shared = comment(case, "G2", audience="everyone")
    ok(try_reply(assessor, shared, "Which floor?"))
    assert ok(try_reply(case, shared, SECRET))["audience"] == "team"
    ok(try_reply(case, shared, "Concrete.", audience="everyone"))
    assert (subjects(assessor), replies(assessor, shared)) == (
        ["G2"],
        ["Which floor?", "Concrete."],
    )


def test_an_assessor_never_sees_a_thread_on_draft_content(case, assessor):
    staged = ready(case, claim(SECRET, "G3", ref="$new"), reword("G4", SECRET), title=SECRET)
    new, group = staged["created"]["$new"], staged["group_id"]
    drafted = [new, group, link_between(case, "G3", new)]
    # Reworded; at the end of a link to what was reworded; given a new child.
    hidden = [comment(case, id, SECRET) for id in (*drafted, "G4", link_between(case, "G2", "G4"))]
    hidden += [comment(case, "G3", SECRET), comment(case, "G1", SECRET)]
    comment(case, "G1", audience="everyone")
    comment(case, "G4", audience="everyone")
    for id in drafted:
        refusal(try_comment(case, id, audience="everyone"), 422, "invalid-request")
        unknown = refusal(try_comment(assessor, id), 404, "not-found")
        assert unknown["detail"].replace(id, "G99") == try_comment(assessor, "G99").json()["detail"]
    stale = refusal(try_comment(assessor, "G1", expected_working_revision=0), 409, "stale-revision")
    assert stale["changes"] == []
    assert {thread["standing"] for thread in assessor.get("comments")["items"]} == {"unchanged"}

    for promoted in (False, True):
        if promoted:
            case.apply(case.plan())
        listed = assessor.get("comments")
        assert (listed["total"], subjects(assessor)) == (2, ["G1", "G4"])
        assert SECRET not in json.dumps(listed)
        for thread in hidden:
            path = f"comments/{thread['id']}"
            refusal(assessor.request("GET", path), 404, "not-found")
            refusal(assessor.request("POST", f"{path}/resolve"), 404, "not-found")
            refusal(try_reply(assessor, thread), 404, "not-found")
    for query in ({"group_id": group}, {"mine": True}):
        refusal(assessor.request("GET", "comments", params=query), 403, "forbidden")


def test_replies_stay_in_the_team_while_the_draft_touches_the_subject(case, assessor):
    thread = comment(assessor, "G4")
    ok(try_reply(case, thread, "We will look."))
    ready(case, reword("G4", SECRET))
    assert ok(try_reply(case, thread, f"Now: {SECRET}"))["audience"] == "team"
    ok(try_reply(case, thread, "A change is coming.", audience="everyone"))
    assert ok(try_reply(assessor, thread, "Thank you."))["audience"] == "everyone"
    assert SECRET not in json.dumps(comment(assessor, "G4"))
    refusal(try_reply(assessor, thread, audience="team"), 403, "forbidden")
    refusal(try_reply(case, comment(case, "G4"), audience="everyone"), 422, "invalid-request")
    case.apply(case.plan())
    ok(try_reply(case, thread, "Accepted."))
    shown = ["We will look.", "A change is coming.", "Thank you.", "Accepted."]
    assert replies(assessor, thread) == shown
    assert len(replies(case, thread)) == 5
    assert SECRET not in assessor.request("POST", f"comments/{thread['id']}/resolve").text


async def test_an_agent_finds_what_is_asked_of_it_and_answers_once(stack, case, assessor):
    case.consent()
    theirs = comment(assessor, "G2")
    async with stack.mcp(stack.admin.token(cases=[case])) as agent:
        here = {"case_id": case.id}
        staged = await agent.call(
            "begin_change_group",
            **here,
            expected_working_revision=0,
            title="Scanner",
            operations=[reword("G2", SECRET)],
        )
        other = case.stage(reword("G3", "The brakes hold"))["group_id"]
        on_group = comment(case, staged["group_id"])
        for id in (other, "G3", "G1"):
            comment(case, id)
        mine = (await agent.call("list_comments", **here, mine=True, state="open"))["items"]
        assert [thread["id"] for thread in mine] == [theirs["id"], on_group["id"]]
        assert subjects(case, mine=True) == subjects(case, group_id=other) == [other, "G3"]

        answer = {**here, "comment_id": theirs["id"], "text": f"Reworded: {SECRET}"}
        first = await agent.call("reply_comment", **answer)
        ok(try_reply(assessor, theirs, "Any news?"))
        assert await agent.call("reply_comment", **answer) == first
        assert (first["agent"], first["working_revision"]) == ("agent token", case.revision())
        assert replies(case, theirs) == [answer["text"], "Any news?"]
        assert replies(assessor, theirs) == ["Any news?"]
        case.consent(mcp=False)
        assert (await agent.refused("reply_comment", **answer))["code"] == "consent-required"


def test_the_same_words_are_a_new_reply_only_later_and_after_another(tmp_path):
    with Services(tmp_path) as services:
        case = services.import_case(ROBOT)
        thread = case.call(comments.AddComment, subject_id="G1", text="Why?")

        def reply(text, **more):
            return case.call(comments.ReplyComment, comment_id=thread.id, text=text, **more).id

        first = reply("Done.")
        services.time += timedelta(hours=1)
        assert reply("Done.") == first
        keyed = reply("Done.", idempotency_key="again")
        assert keyed != first
        reply("Or not.")
        assert reply("Done.", idempotency_key="again") == keyed
        assert reply("Done.") not in (first, keyed)


def test_bad_comments_and_tokens_that_may_not_write_are_refused(stack, case):
    for text in (" ", "x" * 20_001):
        refusal(try_comment(case, "G1", text), 422, "invalid-request")
    elsewhere = stack.admin.import_case(ROBOT)
    refusal(try_comment(case, elsewhere.stage(claim("Other"))["group_id"]), 404, "not-found")
    thread = comment(case, "G1", idempotency_key="once")
    assert comment(case, "G1", idempotency_key="once") == thread
    refusal(try_reply(elsewhere, thread), 404, "not-found")
    reader = case.as_(stack.bearer(stack.admin.token("personal", [case], "read")))
    assert subjects(reader) == ["G1"]
    refusal(try_comment(reader, "G1"), 403, "forbidden")
    refusal(try_reply(reader, thread), 403, "forbidden")
    pipeline = case.as_(stack.bearer(stack.admin.token("automation", [case])))
    assert comment(pipeline, "G1")["audience"] == "team"
    refusal(try_comment(pipeline, "G1", audience="everyone"), 403, "forbidden")
    refusal(pipeline.request("POST", f"comments/{thread['id']}/resolve"), 403, "forbidden")


def test_listeners_hear_of_the_comments_that_they_may_read(case, assessor):
    def stream(listener):
        return listener.client.http.stream("GET", f"/cases/{case.id}/events")

    def next_event(lines):
        return next(line for line in lines if line.startswith("event:"))

    with stream(case) as team, stream(assessor) as outside:
        team, outside = team.iter_lines(), outside.iter_lines()
        next(team), next(outside)
        comment(case, "G1")
        ok(case.request("POST", "baselines", json={"name": "First"}))
        comment(case, "G1", audience="everyone")
        assert next_event(team) == "event: comment"
        assert [next_event(outside), next_event(outside)] == ["event: baseline", "event: comment"]
