import pytest

from casewright_core.argument.records import Translation
from tests.unit.checks.building import Draft, argument, flagged, reword

CHECK = "citation-differs"
AWAY = {"citation": True, "cites": "G3"}
CLAIM = "The battery lasts 8 h"


def in_german(text):
    return {"translations": (Translation("text", "de", text),)}


@pytest.mark.parametrize(
    ("own", "differs"),
    [
        ({"text": "The battery lasts 80 h"}, True),
        ({"text": "battery lasts 8 H."}, False),
        ({"text": "TBD"}, False),
        ({"name": "Battery life"}, False),
        ({"text": CLAIM} | in_german("Der Akku hält 80 h"), True),
        ({"text": "Der Akku hält 8 h", "language": "de"}, False),
        ({"text": "La batterie dure 80 h", "language": "fr"}, True),
    ],
)
def test_what_counts_as_another_statement(own, differs):
    cited = {"text": CLAIM, "module": "far"} | in_german("Der Akku hält 8 h")
    case = argument("G1>G2", G2=AWAY | own, G3=cited)
    assert flagged(case, CHECK) == ([("problem", ["G2", "G3"])] if differs else [])


def test_a_name_counts_where_it_is_all_that_the_box_shows():
    for name, count in (("The battery lasts 80 h", 1), (CLAIM, 0), ("Away_battery", 0)):
        case = argument("G1>G2", G2=AWAY | {"name": name}, G3={"name": CLAIM})
        assert len(flagged(case, CHECK)) == count


@pytest.mark.parametrize("mended", ["", "The battery lasts 6 h"])
def test_a_copy_that_is_left_behind_is_found_and_can_be_mended(mended):
    draft = Draft.over(argument("G1>G2", G2=AWAY | {"text": CLAIM}, G3=CLAIM))
    introduced = draft.stage("a", reword("G3", "The battery lasts 6 h"))
    assert [(f.elements, f.groups) for f in introduced if f.check == CHECK] == [
        (["G2", "G3"], ["a"])
    ]
    draft.stage("a", reword("G2", mended))
    assert draft.findings(CHECK) == []
    assert draft.working.inputs.argument.statement("G2") == "The battery lasts 6 h"
