import json

import pytest

from casewright_core.argument.records import Evidence
from tests.unit.conversion.cases import arrows, from_text, named, opened, refusal, warning


def export(tree):
    return json.dumps({"version": "1.0", "case": {"name": "Case"}, "tree": tree}, indent=1)


def node(id, *children, type="GOAL", **fields):
    return {"id": id, "type": type, "name": id, "children": children, **fields}


def test_version_1():
    case = opened("triage-v1.json")
    argument = case.reading.argument
    assert case.name == "Triage"
    assert arrows(argument) == {
        *("G1 > S1", "S1 > P1", "S1 > P2", "P1 > E1", "P2 > E1", "G1 > M1", "E1 ! D1"),
        *("G1 @ Adult clinics", "G1 @ Clínica de día 🏥", "G1 @ Referrals are typed"),
        "S1 @ A referral is either urgent or routine",
    }
    assert named(argument, "G1").id == "00000000-0000-4000-8000-000000000001"
    assert named(argument, "Referrals are typed").role == "assumption"
    assert named(argument, "A referral is either urgent or routine").role == "justification"
    assert named(argument, "E1").evidence == Evidence("https://example.org/audit")
    assert "P1" in warning(case, "Comment threads")
    assert b"Sorting referrals by urgency" in case.content


def test_a_module_reference_stays_a_reference():
    case = opened("triage-v1.json")
    module = named(case.reading.argument, "M1")
    assert (module.role, module.citation) == ("module", True)
    assert module.description == "Records are complete"
    assert "M1" in warning(case, "other cases")
    assert b"00000000-0000-4000-8000-000000000099" in case.content


def test_legacy():
    case = opened("flood-legacy.json")
    argument = case.reading.argument
    assert case.name == "Flood forecast"
    assert {id: e.role for id, e in argument.elements.items()} == {
        **dict.fromkeys(["G1", "P1", "P1.1", "P2"], "goal"),
        **{"C1": "context", "S1": "strategy", "E1": "solution"},
    }
    assert arrows(argument) == {
        *("G1 @ C1", "G1 > S1", "S1 > P1", "S1 > P2", "P1 > P1.1", "P1 > E1", "P2 > E1")
    }
    described = {id: e.description for id, e in argument.elements.items() if e.description}
    assert described == {"P1": "Measured from the first alert"}
    assert argument.elements["E1"].evidence == Evidence("https://example.org/gauges")
    assert "owner" in warning(case, "bookkeeping")
    assert "claim_type" in warning(case, "tagged values")


@pytest.mark.parametrize(("target", "flaws"), [({}, 0), ({"defeatsElementId": "gone"}, 1)])
def test_a_defeater_without_its_target_never_becomes_support(target, flaws):
    argument = from_text(export(node("G1", node("D1", isDefeater=True, **target)))).reading.argument
    assert arrows(argument) == {"G1 ! D1"}
    assert len(argument.flaws) == flaws


def test_different_elements_with_one_id_are_both_kept():
    case = from_text(export(node("G1", node("P", description="a"), node("P", description="b"))))
    assert sorted(e.text for e in case.reading.argument.elements.values()) == ["", "a", "b"]
    assert warning(case, "repeat an earlier id").endswith(": P.")


def test_sandboxed_and_unknown_elements_are_pointed_out():
    case = from_text(export(node("G1", node("P1", inSandbox=True), node("X1", type="WIDGET"))))
    assert "P1" in warning(case, "from the sandbox")
    assert "X1 WIDGET" in warning(case, "no known type")


def test_a_tree_is_read_to_the_depth_limit():
    def chain(depth):
        levels = "".join(f'{{"id": "G{n}", "type": "GOAL", "children": [' for n in range(depth))
        return '{"version": "1.0", "tree": ' + levels + "]}" * depth + "}"

    assert len(from_text(chain(255)).reading.argument.links) == 254
    assert "nested" in refusal(chain(256), "too-large").detail


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"version": "1.0",\n"tree": {"type": "GOAL",\n}}', 3, "well-formed JSON"),
        ('{"version": "2.0", "tree": {}}', 1, "version 1"),
        ('{"case": {"name": "{"},\n"tree": {"name": "a",\n"name": "b"}}', 3, "given twice"),
        (export(node("G1", node("G2", description="nul \0"))), 16, "U+0000"),
        (export(node("G1", description="half \ud83d")), 11, "U+D83D"),
        (export(node("G1", "stray")), 10, "entries with named fields"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, line, cause):
    refused = refusal(text)
    assert cause in refused.detail
    assert refused.facts["line"] == line
