"""One agent builds a case of three modules, and another reviews it."""

import json
from functools import partial

from tests.integration.modes import embedded_only
from tests.integration.observing import texts

PARTS = ("brakes", "doors", "signalling")


def branch(part):
    lines = [f"$top goal: The {part} of the tram meet their safety requirements on line 4"]
    lines += [f"  context: The {part} as built to drawing set 12, issue C"]
    lines += [f"  strategy: Argue over each hazard of the {part} in hazard log 7"]
    for n in range(1, 13):
        lines += [f"    goal: Hazard {n} of the {part} occurs under once in a million hours"]
        lines += [f"      solution: Report {n} on tests of the {part}, issue 2, table 3"]
    return "\n".join(lines)


@embedded_only
async def test_building_takes_few_calls_and_reviewing_few_bytes(stack):
    case = stack.admin.new_case("Tram")
    case.consent()
    async with stack.mcp(stack.admin.token(cases=[case])) as builder:
        tops = []
        for part in PARTS:
            operations = [
                {"type": "CreateModule", "name": part, "ref": "$m"},
                {"type": "CreateBranch", "module": "$m", "outline": branch(part), "child": None},
                *({"type": "CreateCitation", "cites": "$top", "parent": id} for id in tops[:1]),
            ]
            at = {"case_id": case.id, "expected_working_revision": case.revision()}
            staged = await builder.call(
                "begin_change_group", **at, title=part, operations=operations
            )
            tops.append(staged["created"]["$top"])

    async with stack.mcp(stack.admin.token(cases=[case], name="reviewer")) as reviewer:
        call = partial(reviewer.call, case_id=case.id)
        await reviewer.client.get_prompt("review_argument", {"case_id": case.id})
        assert (await reviewer.client.list_resource_templates()).resource_templates
        reads = ("get_outline", "get_status", "describe_working_draft", "list_comments")
        answers = {tool: await call(tool) for tool in reads}
        answers["findings"] = await call("get_findings", severity="problem")
        answers["comment"] = await call("add_comment", subject_id=tops[0], text="Why a million?")
        from_top = await call("get_outline", root_id=tops[0])
        [link, *_] = (await call("list_links", parent=tops[0]))["items"]
        assert (await call("get_element", element_id=link["id"]))["parent"] == tops[0]

    statements = set(texts(case).values())
    assert len(statements) == 81
    for outline in (answers["get_outline"]["text"], from_top["text"]):
        assert all(text in outline for text in statements)
        assert len(outline) < 2 * sum(map(len, statements))
    sizes = {tool: len(json.dumps(each, separators=",:")) for tool, each in answers.items()}
    assert sum(sizes.values()) < 30_000, sizes
    assert [each["audience"] for each in case.get("comments")["items"]] == ["team"]
