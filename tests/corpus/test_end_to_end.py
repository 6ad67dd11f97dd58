"""Every public file through a running server, with the results read by other means."""

import csv
import json
import subprocess
from collections import Counter

import pytest

from tests.corpus import CORPUS
from tests.corpus.onlooker import A_LINK, Box, Sight, look_at
from tests.integration.clients import Case, ok
from tests.integration.observing import everything, ready, texts
from tests.integration.processes import CASEWRIGHT
from tests.integration.stack import Stack
from tests.integration.status.test_main_job_status import mend_the_worst_cause
from tests.integration.writing import claim, remove, reword, solution
from tests.unit.approval.test_filediff import patched

with (CORPUS / "expected.tsv").open() as table:
    EXPECTED = {CORPUS / row.pop("file"): row for row in csv.DictReader(table, delimiter="\t")}
IN_PLACE = [path for path in EXPECTED if not path.name.startswith("sacm10")]
CONVERTED = sorted(
    [*CORPUS.glob("sacm/sacm10*"), *CORPUS.glob("gsn2x/**/*.yaml"), *CORPUS.glob("tea/*.json")]
)
# These are modules that link into other files, and are imported with them.
SETS = [
    [CORPUS / f"gsn2x/examples/modular/{name}.gsn.yaml" for name in ("index", "sub1", "sub3")],
    sorted(CORPUS.glob("gsn2x/examples/template/*")),
]
CASES = [[path] for path in IN_PLACE + CONVERTED if not any(path in each for each in SETS)] + SETS
AUTONOMY = CORPUS / "sacm/forge-open-autonomy-safety-case.sacm.xml"


def called(value):
    return value[0].name if isinstance(value, list) else value.name


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("corpus"), "embedded") as running:
        yield running


@pytest.fixture(scope="module")
def person(stack):
    return stack.person()


def imported(person, paths):
    files = [("file", (path.name, path.read_bytes())) for path in paths]
    return Case(person, ok(person.http.post("/cases", files=files)))


def boxes_of(case):
    found = case.get("elements", view="accepted", limit=1000)["items"]
    return {e["id"]: Box(e["name"], e["role"], e["text"]) for e in found}


def links_of(case):
    found = case.get("links", view="accepted", limit=1000)["items"]
    return {(link["parent"], link["kind"], link["child"]) for link in found}


def shown(case):
    boxes = boxes_of(case)
    links = ((boxes.get(up, A_LINK), kind, boxes[down]) for up, kind, down in links_of(case))
    return Sight(Counter(boxes.values()), Counter(links))


def without_roles(sight):
    def plain(box):
        return box if box == A_LINK else box._replace(role="")

    links = ((plain(up), kind, plain(down)) for up, kind, down in sight.links.elements())
    return Sight(Counter(map(plain, sight.boxes.elements())), Counter(links))


def assert_another_tool_sees(case, content):
    theirs, ours = look_at(content), shown(case)
    assert without_roles(theirs) == without_roles(ours)
    # Plain SACM knows a context only by its link, so one with no parent has its role in a tag.
    children = {child for _, _, child in links_of(case)}
    loose = {box for id, box in boxes_of(case).items() if id not in children}
    assert set(ours.boxes - theirs.boxes) <= {box for box in loose if box.role == "context"}


def revise(case, content):
    return case.request("POST", "plans", files={"file": ("revised", content)})


@pytest.mark.parametrize("path", IN_PLACE, ids=called)
def test_sacm_gives_the_expected_counts_and_its_own_bytes(person, path):
    case = person.import_case(path.read_bytes(), "misnamed.json")
    counts = Counter(kind for _, kind, _ in links_of(case))
    roles = [box.role for box in boxes_of(case).values()]
    counts.update(elements=len(roles), strategies=roles.count("strategy"))
    assert counts == Counter({column: int(n) for column, n in EXPECTED[path].items()})
    assert case.created["warnings"] == []
    assert case.export() == case.export(format="original") == path.read_bytes()


@pytest.mark.parametrize("paths", CASES, ids=called)
def test_another_tool_sees_the_edited_case_as_it_is_shown(person, paths):
    case = imported(person, paths)
    old_boxes, old_links, before = boxes_of(case), links_of(case), case.export()
    goals = [id for id, box in old_boxes.items() if box.role == "goal"][:1]
    gone = [id for id in old_boxes if id not in goals][:1]
    top = goals[0] if goals else None
    # A challenge to a link goes with that link.
    every_link = case.get("links", limit=1000)["items"]
    taken = [link["id"] for link in every_link if {link["parent"], link["child"]} & {*gone}]
    staged = ready(
        case,
        *map(remove, gone),
        {"type": "CreateStrategy", "text": "Argue over modes", "parent": top, "ref": "$how"},
        {"type": "CreateContext", "text": "運転モード", "parent": "$how", "ref": "$modes"},
        claim("Maintenance is safe", "$how", ref="$mode"),
        solution("Lock-out test", "$mode", ref="$test"),
        *(reword(goal, "Reworded <&> é") for goal in goals),
    )
    plan = case.plan()
    case.apply(plan)
    after = case.export()
    assert patched(before.decode(), plan["diff"]) == after.decode()

    how, modes, mode, test = map(staged["created"].get, ("$how", "$modes", "$mode", "$test"))
    added = {(how, "in_context_of", modes), (how, "supported_by", mode)}
    added |= {(mode, "supported_by", test), *((goal, "supported_by", how) for goal in goals)}
    kept = {link for link in old_links if not {*gone, *taken} & {*link}}
    assert links_of(case) == kept | added
    assert {id: box for id, box in boxes_of(case).items() if id in old_boxes} == {
        id: box._replace(text="Reworded <&> é") if box == old_boxes.get(top) else box
        for id, box in old_boxes.items()
        if id not in gone
    }
    assert_another_tool_sees(case, after)
    assert_another_tool_sees(case, case.export(format="sacm23"))
    if not paths[1:]:
        assert case.export(format="original") == paths[0].read_bytes()

    revised = ok(revise(case, after.replace(b"Lock-out test", b"Lock-out audit")))
    assert [change["id"] for change in revised["changes"]] == [test]
    case.apply(revised)
    assert texts(case)[test] == "Lock-out audit"


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("sacm/ode-etcs.model", 0),
        ("sacm/omg23-gallery-roots-and-cycle.sacm.xmi", 1),
        ("sacm/sacm10-AJSSAP.argumentation", 1),
        ("gsn2x/examples/dialectic/second.gsn.yaml", 1),
        ("tea/legacy-ttw.json", 0),
    ],
)
def test_the_check_command_finds_what_the_server_does(person, name, status):
    command = [CASEWRIGHT, "check", CORPUS / name, "--format", "json"]
    checked = subprocess.run(command, capture_output=True, check=False)
    report, case = json.loads(checked.stdout), person.import_case(CORPUS / name)
    assert (checked.returncode, report["warnings"]) == (status, case.created["warnings"])
    judged = case.get("status", limit=1000)
    assert (report["status"], report["status_counts"]) == (judged["status"], judged["counts"])
    assert [c["detail"] for c in report["status_causes"]] == [c["detail"] for c in judged["items"]]
    served = case.get("findings", limit=1000)["items"]
    assert Counter(f["message"] for f in report["findings"]) == Counter(
        f["message"] for f in served
    )


@pytest.mark.parametrize(
    ("name", "causes", "status"),
    [
        ("omg23-acps.sacm.xmi", 1, "supported"),
        ("ode-mobstr-safetycase.integration", 4, "incomplete"),
    ],
)
async def test_an_agent_mends_what_blocks_a_top_claim(
    stack, person, tmp_path, name, causes, status
):
    case = person.import_case(CORPUS / "sacm" / name)
    before, after = await mend_the_worst_cause(stack, case, tmp_path)
    assert (before["status"], before["total"]) == ("incomplete", causes)
    assert (after["status"], after["total"]) == (status, causes - 1)
    assert after["counts"]["supported"] > before["counts"]["supported"]


async def test_two_agents_and_a_person_change_the_open_autonomy_safety_case(stack, person):
    case = person.import_case(AUTONOMY)
    case.consent(mcp=True)
    ours = [claim("Remote operators are trained", "S2"), solution("Board minutes 7", "G8")]
    theirs = [
        claim("Remote operators are trained.", "G5"),
        remove("G24"),
        reword("G8", "We publish a summary each decade."),
    ]
    call = {"case_id": case.id, "title": "A proposal", "expected_working_revision": 0}
    async with (
        stack.mcp(person.token(cases=[case])) as first,
        stack.mcp(person.token(cases=[case])) as second,
    ):
        one = await first.call("begin_change_group", operations=ours, **call)
        stale = await second.refused("begin_change_group", operations=theirs, **call)
        assert [change["group_id"] for change in stale["changes"]] == [one["group_id"]]
        call["expected_working_revision"] = stale["current_working_revision"]
        two = await second.call("begin_change_group", operations=theirs, **call)
        for agent in (first, second):
            for id, text in ((one["ids"][0], ours[0]["text"]), ("G8", theirs[2]["text"])):
                seen = await agent.call("get_element", case_id=case.id, element_id=id)
                assert seen["text"] == text
        found = await first.call("get_findings", case_id=case.id, severity="problem", new=True)
    both = {one["group_id"], two["group_id"]}
    assert {finding["check"]: set(finding["groups"]) for finding in found["items"]} == {
        "duplicate-claim": both,
        "evidence-claim-reworded": both,
        "strategy-without-support": {two["group_id"]},
    }
    assert case.export() == AUTONOMY.read_bytes()

    case.submit(one)
    case.submit(two)
    plan = case.plan()
    assert "accept-new-problems" in plan["required_approvals"]
    case.apply(plan)
    assert patched(AUTONOMY.read_bytes().decode(), plan["diff"]) == case.export().decode()
    before, after = look_at(AUTONOMY.read_bytes()), look_at(case.export())
    assert {box.name for box in before.boxes - after.boxes} == {"Goal 8", "Goal 24"}
    assert {box.text for box in after.boxes - before.boxes} == {
        operation["text"] for operation in ours + theirs if "text" in operation
    }
    assert after == shown(case)
    assert case.export().count(b"<!--") == AUTONOMY.read_bytes().count(b"<!--")

    promoted = everything(case)
    stack.restart()
    assert everything(case) == promoted
