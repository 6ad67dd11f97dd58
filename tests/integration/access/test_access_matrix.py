"""Every route and tool, tried by every kind of caller against `access_rules`."""

from dataclasses import dataclass
from typing import Any

import pytest

from casewright_mcp.tools import TOOLS
from tests.integration import access_rules as rules
from tests.integration import surface
from tests.integration.api.test_events import following
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.observing import everything
from tests.integration.writing import claim

RANKS = ["assessor", "viewer", "author", "approver", "admin"]
ACCEPTED, DRAFTED = "vermilion", "turquoise"
DOORS = {"rest": (rules.ROUTES, *surface.REST), "mcp": (rules.TOOLS, *surface.MCP)}
DENIALS = {"unauthenticated", "forbidden", "human-approval-required", "consent-required"}
DENIALS |= {"case-archived", "no such case"}


@dataclass
class Caller:
    client: Any
    # "session", a kind of token, or None for what opens nothing.
    kind: str | None
    # None where the case is not open to it.
    role: str | None = None
    access: str = "draft"
    site_admin: bool = False


def verdict(rule, door, caller, state):
    """The denial that the manual promises, or None."""
    if rule.least == "anyone":
        return None
    if caller.kind is None or (caller.kind == "agent") != (door == "mcp"):
        return "unauthenticated"
    of_case = rule.least in RANKS
    if of_case and caller.role is None:
        return "no such case"
    excepted = rule.personal and (caller.kind, caller.access) == ("personal", "draft")
    if rule.person and caller.kind != "session" and not excepted:
        return "human-approval-required"
    if rule.writes and caller.access == "read":
        return "forbidden"
    if not of_case:
        unattended = rule.writes and caller.kind == "automation"
        lacks_rank = rule.least == "site admin" and not caller.site_admin
        return "forbidden" if unattended or lacks_rank else None
    if RANKS.index(caller.role) < RANKS.index(rule.least) or (
        rule.only and caller.role != rule.least
    ):
        return "forbidden"
    if state == "no consent" and (door == "mcp" or rule.ai):
        return "consent-required"
    return "case-archived" if state == "archived" and rule.writes and not rule.archived else None


def denial(answer):
    code = "no such case" if "There is no case" in answer.text else answer.code
    return code if code in DENIALS else None


def tokens(stack, person, role, access="draft", cases=None, **more):
    return {
        kind: Caller(stack.bearer(person.token(kind, cases, access)), kind, role, access, **more)
        for kind in ("personal", "automation", "agent")
    }


def holders(stack, name, person, role, **more):
    session = stack.anonymous().sign_in(person.username, person.password)
    found = {"session": Caller(session, "session", role, **more)}
    found |= tokens(stack, person, role, **more)
    return {f"{name}, {kind}": caller for kind, caller in found.items()}


def try_everything(stack, case, callers, state="usual"):
    before, found = (case.get(), everything(case)), []
    reading = {"case_id": case.id, "archived": state == "archived"}
    for door, (table, arguments, send) in DOORS.items():
        for name, rule in table.items():
            sent = arguments(name, reading if rule.writes else case.ids)
            for who, caller in callers.items():
                expected = verdict(rule, door, caller, state)
                # At the wrong door, the strongest role stands for the rest.
                misplaced = caller.kind and expected == "unauthenticated" and caller.role != "admin"
                if misplaced or (rule.least == "anyone" and who != "anonymous"):
                    continue
                client = stack.anonymous() if rule.least == "anyone" else caller.client
                answer = send(stack, client, name, sent)
                hidden = [DRAFTED] if caller.role == "assessor" else []
                hidden += [ACCEPTED, DRAFTED] if expected or caller.role is None else []
                if denial(answer) != expected or answer.status == 500:
                    found.append(f"{door} {name} as {who}: not {expected}, but {answer.text[:200]}")
                if any(word in answer.text for word in hidden):
                    found.append(f"{door} {name} as {who} leaks {answer.text[:200]}")
    assert not found, "\n".join(found[:40])
    assert (case.get(), everything(case)) == before


def test_everything_that_is_served_has_a_rule():
    assert set(surface.ROUTES) == set(rules.ROUTES), "add or remove a line in access_rules.py"
    assert set(TOOLS) == set(rules.TOOLS), "add or remove a line in access_rules.py"
    outside = {route.path for route in surface.APP.routes if route.name not in surface.ROUTES}
    assert outside == rules.PAGES


@pytest.fixture
def case(stack):
    return surface.furnished_case(stack.person("creator"), ACCEPTED, DRAFTED)


# The owner decides alike over either bus, and the matrix is thousands of calls.
@embedded_only
def test_every_caller_gets_what_the_rules_give(stack, case):
    account = {"username": rules.ROUTES["sign_in"].sent["username"], "password": "long enough"}
    ok(stack.admin.http.post("/users", json=account))
    creator, leaver = case.client, stack.person("leaver")
    callers = {"anonymous": Caller(stack.anonymous(), None)}
    callers["made-up token"] = Caller(stack.bearer("cw_personal_made-up"), None)
    case.add_member(leaver, "admin")
    for who, caller in holders(stack, "disabled", leaver, "admin").items():
        callers[who] = Caller(caller.client, None)
    ok(stack.admin.http.put(f"/users/{leaver.username}", json={"disabled": True}))
    callers |= holders(stack, "non-member", stack.person(), None)
    callers |= holders(stack, "site admin", stack.admin, None, site_admin=True)
    for role in RANKS:
        callers |= holders(stack, role, case.add_member(stack.person(role), role).client, role)
    for name, limited in (
        ("read-only", tokens(stack, creator, "admin", "read")),
        ("for no case", tokens(stack, creator, None, cases=[])),
    ):
        callers |= {f"{name}, {kind}": caller for kind, caller in limited.items()}
    try_everything(stack, case, callers)


@embedded_only
@pytest.mark.parametrize("state", ["no consent", "archived"])
def test_a_cases_state_binds_even_its_admin(stack, case, state):
    if state == "archived":
        ok(case.request("PUT", "archived", json={"archived": True}))
    else:
        case.consent(mcp=False, ai_review=False)
    try_everything(stack, case, holders(stack, "admin", case.client, "admin"), state)


def test_nothing_of_one_case_is_reached_through_another(stack, case):
    own = stack.person().new_case()
    own.consent(mcp=True, ai_review=True)
    clients = {"rest": own.client, "mcp": stack.bearer(own.client.token())}
    before = everything(case), case.get("comments"), case.get("waivers")
    foreign = {id for id in case.ids.values() if "-" in id} - {case.id}
    for door, (table, arguments, send) in DOORS.items():
        for name in (name for name, rule in table.items() if rule.least in RANKS):
            known = case.ids | {"case_id": own.id, "archived": False, "topic": "robot"}
            sent = arguments(name, known | {"expected_working_revision": own.revision()})
            answer = send(stack, clients[door], name, sent)
            assert not any(word in answer.text for word in (ACCEPTED, DRAFTED, case.id)), name
            if foreign & set(map(str, sent.values())):
                assert answer.status == 404, (name, answer.text)
    assert (everything(case), case.get("comments"), case.get("waivers")) == before
    for word in (ACCEPTED, DRAFTED):
        assert [each.get("elements", query=word)["total"] for each in (case, own)] == [1, 0]


def test_a_stream_tells_of_its_own_case_and_an_assessor_only_of_versions(stack, case):
    other = case.client.new_case()
    assessor = case.add_member(stack.person(), "assessor")
    with following(other) as elsewhere, following(assessor) as assessing:
        case.stage(claim("Only drafted."))
        case.apply(case.plan())
        staged = other.stage(claim("Its own.", parent=None))
        assert next(elsewhere)["data"]["group_id"] == staged["group_id"]
        assert next(assessing)["data"]["kind"] == "accepted"


def test_a_stream_ends_however_access_does(stack, case):
    leaving, disabled, reset = (case.add_member(stack.person(), "viewer") for _ in range(3))
    issued = ok(case.client.http.post("/tokens", json={"name": "Brief", "kind": "automation"}))
    token = case.as_(stack.bearer(issued["token"]))
    with (
        following(leaving) as first,
        following(disabled) as second,
        following(reset) as third,
        following(token) as fourth,
    ):
        admin = stack.admin.http
        ok(leaving.client.http.post("/logout"))
        ok(admin.put(f"/users/{disabled.client.username}", json={"disabled": True}))
        ok(admin.put(f"/users/{reset.client.username}/password", json={"password": "a new one"}))
        ok(case.client.http.delete(f"/tokens/{issued['id']}"))
        case.stage(claim("Too late for them."))
        for stream in (first, second, third, fourth):
            ending = [(each.get("event"), each["data"].get("code")) for each in stream]
            # Whoever is still there hears that another member has been disabled.
            told = [each for each in ending if each != ("membership", None)]
            assert told == [("refused", "unauthenticated")]
