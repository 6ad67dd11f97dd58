"""Several writers on one case, each within a branch."""

import pytest

from casewright_core.refusal import Refusal
from casewright_wire.messages import approvals, drafts
from tests.integration.clients import ok
from tests.integration.in_process import Services
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready, refusal, texts
from tests.integration.writing import ROBOT, claim, operation, reword


@pytest.fixture
def case(stack):
    return stack.person().import_case(ROBOT)


def send(case, path, seen, **body):
    return case.request("POST", path, json={"expected_working_revision": seen, **body})


def begin(case, seen, *operations, **more):
    return send(case, "draft/groups", seen, title="Mine", operations=operations, **more)


def test_work_elsewhere_is_told_of_and_its_duplicate_is_still_found(stack, case):
    other, seen = case.add_member(stack.person("other"), "author"), case.revision()
    other.stage(claim("The horn sounds in every aisle.", "G2"))
    mine = claim("The horn sounds in every aisle.", "G3")
    stale = refusal(begin(case, seen, mine), 409, "stale-revision")
    assert (stale["touches_batch"], "within" in stale["next_action"]) == (False, True)
    assert refusal(begin(case, seen, reword("G2", "X.")), 409, "stale-revision")["touches_batch"]

    staged = ok(begin(case, seen, mine, within=["G3"]))
    assert "duplicate-claim" in [each["check"] for each in staged["findings"]]
    assert (staged["meanwhile"]["revisions"], staged["meanwhile"]["by"]) == (
        1,
        [other.client.username],
    )
    assert "G2" in staged["meanwhile"]["elements"]
    refusal(begin(case, case.revision(), mine, within=["G2"]), 422, "invalid-operation")
    refusal(begin(case, case.revision() + 1, mine, within=["G3"]), 409, "stale-revision")
    refusal(begin(case, seen, mine, within=["G99"]), 404, "not-found")

    seen, group = staged["working_revision"], f"draft/groups/{staged['group_id']}"
    other.submit(other.stage(claim("Another.", "G2")))
    submitted = ok(send(case, f"{group}/submit", seen, within=["G3"]))
    refusal(send(case, f"{group}/reject", seen, within=["G3"]), 409, "stale-revision")
    other.stage(claim("A third.", "G2"))
    ok(send(case, f"{group}/reject", submitted["working_revision"], within=["G3"]))


@embedded_only
def test_every_way_that_working_changes_counts(case):
    def is_stale(seen):
        response = begin(case, seen, claim(f"Mine at {seen}.", "G3"), within=["G3"])
        return not response.is_success and refusal(response, 409, "stale-revision") is not None

    above = ready(case, reword("G1", "Other words."))
    for move in ("reject", "restore"):
        seen = case.revision()
        case.revise(f"draft/groups/{above['group_id']}/{move}")
        assert is_stale(seen), move
    case.submit(above)
    seen = case.revision()
    case.apply(case.plan())
    assert not is_stale(seen)
    seen = case.revision()
    case.revise("draft/discard")
    assert is_stale(seen)
    seen = case.revision()
    case.apply(case.plan(revert_to=1))
    assert is_stale(seen)


def test_a_direct_edit_goes_through_a_busy_draft_and_shares_no_id(case):
    def edit(seen, *operations, approvals=()):
        granted = ["atomic-commit-approval", *approvals]
        return send(
            case, "edits", seen, operations=operations, granted_approvals=granted, within=["G3"]
        )

    seen = case.revision()
    drafted = case.stage(claim("Drafted.", "G2"))["ids"][0]
    made = ok(edit(seen, claim("Direct.", "G3", ref="$g"), operation("SetUndeveloped", "$g")))
    later = case.stage(claim("Later.", "G2"))["ids"][0]
    assert [texts(case)[id] for id in (drafted, made["created"]["$g"], later)] == [
        "Drafted.",
        "Direct.",
        "Later.",
    ]
    refusal(edit(seen, reword("G3", "Unaware.")), 409, "stale-revision")

    seen = case.revision()
    promote(case, reword("G4", "Elsewhere."))
    # New problems were approved as they were shown, and another version may bring others.
    refusal(
        edit(seen, claim("Bare.", "G3"), approvals=["accept-new-problems"]), 409, "stale-revision"
    )
    ok(edit(seen, reword("G3", "Aware enough.")))


@pytest.mark.parametrize("within", [None, ["G3"]])
def test_an_id_that_is_taken_while_an_edit_is_being_made_is_no_conflict(tmp_path, within):
    with Services(tmp_path) as services:
        case, send = services.import_case(ROBOT), services.transport.request
        at = {"expected_working_revision": 0}
        rivals = [
            case.message(drafts.BeginGroup, title="A", operations=[claim("Its.", "G2")], **at)
        ]

        async def after_a_rival(subject, payload):
            if subject.endswith(".Propose") and rivals:
                await services.bus.call(rivals.pop())
            return await send(subject, payload)

        services.transport.request = after_a_rival
        edit = {"operations": [claim("Mine.", "G3", ref="$g")], "within": within, **at}
        edit["granted_approvals"] = ["atomic-commit-approval", "accept-new-problems"]
        if within:
            made = case.call(approvals.EditAccepted, edit=edit).created["$g"]
            assert case.fields("working")[made, "text"] == "Mine."
        else:
            with pytest.raises(Refusal) as refused:
                case.call(approvals.EditAccepted, edit=edit)
            assert refused.value.code == "stale-revision"
        assert not rivals
