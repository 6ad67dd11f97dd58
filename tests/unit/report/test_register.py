"""The evidence register, and its CSV."""

import csv
import io

import pytest

from casewright_core.argument.records import Element, Evidence
from casewright_core.queries.lens import Lens
from casewright_core.report.register import Sifting, sifted, whole_register
from casewright_core.report.spreadsheet import as_csv
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from tests.unit.report.cases import NOW, argument_of, link


def solution(id, text="", **record):
    return Element(id, "solution", "m", id, text, evidence=Evidence(**record) if record else None)


def lens_of(elements, links=()):
    return Lens(Snapshot.of(argument_of(elements, links)), "accepted", None, (), Circumstances(NOW))


LENS = lens_of(
    [
        *(Element(id, "goal", "m", id) for id in ("G1", "G2", "G3")),
        Element("S1", "strategy", "m"),
        Element("Away", "solution", "m", citation=True, cites="Sn10"),
        solution("Sn10", "Brake trials", owner="Lab", valid_until="2030-06-15"),
        solution("Sn2", "Audit", owner="quality", valid_until="2030-06-15T20:00:00+09:00"),
        solution("Sn3", "Survey"),
        solution("Sn4", owner="lab", location="trials.pdf", valid_until="soon"),
    ],
    [
        *(link("G1", "G2"), link("G2", "S1"), link("S1", "Sn10"), link("S1", "S1")),
        *(link("G3", "Away"), link("G3", "Sn2"), link("G1", "Sn3", "challenged_by")),
    ],
)


def test_a_solution_lists_its_nearest_claims_and_expires_at_the_end_of_its_day():
    found = {e.id: ([c.id for c in e.supports], e.expired) for e in whole_register(LENS)}
    assert found == {
        "Sn10": (["G2", "G3"], False),
        "Sn2": (["G3"], True),
        "Sn3": ([], False),
        "Sn4": ([], True),
    }


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"sort": "name"}, "Sn2 Sn3 Sn4 Sn10"),
        ({"sort": "valid_until"}, "Sn4 Sn2 Sn10 Sn3"),
        ({"sort": "owner", "descending": True}, "Sn2 Sn10 Sn4 Sn3"),
        ({"descending": True}, "Sn4 Sn3 Sn2 Sn10"),
        ({"query": "TRIALS lab"}, "Sn10 Sn4"),
        ({"owner": "LAB", "expired": False}, "Sn10"),
        ({"claim": "G3"}, "Sn10 Sn2"),
        ({"recorded": False}, "Sn3"),
        ({"expires_before": "2030-06-15"}, "Sn4"),
        ({"expires_before": "2030-06-16"}, "Sn10 Sn2 Sn4"),
        ({"module": "other"}, ""),
    ],
)
def test_sorting_and_filtering(asked, expected):
    assert sifted(LENS, Sifting(**asked)) == expected.split()


def test_evidence_under_a_defeated_link_does_not_look_as_if_it_held_up_its_claim():
    elements = [
        Element("G1", "goal", "m"),
        solution("Sn1"),
        solution("Sn2", valid_until="2001-01-01"),
    ]
    lens = lens_of(elements, [link("G1", "Sn1", defeated=True), link("G1", "Sn2")])
    rows = csv.reader(io.StringIO(as_csv(whole_register(lens)).decode("utf-8-sig")))
    assert [row[11:13] for row in rows] == [
        ["supports_status", "status"],
        ["undermined", "supported"],
        ["undermined", "in_doubt"],
    ]


def sheet_of(text):
    lens = lens_of([solution("Sn1", text, location=text, version=text, owner=text)])
    content = as_csv(whole_register(lens))
    assert content.startswith(b"\xef\xbb\xbf")
    return content.decode("utf-8-sig")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-1",
        "@SUM(1)",
        "\t=1",
        "\r=1",
        " =1",
        "＝1",
        "a\n=1",
        "a;=1",
        'a;"=1',
        'a",=1',
    ],
)
def test_no_cell_is_a_formula_whatever_the_separator(text, separator):
    rows = list(csv.reader(io.StringIO(sheet_of(text)), delimiter=separator))
    assert len(rows) == 2
    assert not [cell for cell in rows[1] if cell.lstrip(' "').startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('安全, "quoted"; a - b', '安全, "quoted"; a - b'),
        ("=1", "'=1"),
        ("1.10", "'1.10"),
        ("007", "'007"),
        ("2.1", "2.1"),
        *((text, f"'{text}") for text in ("1-2", "3/4", "1.2.3", "Mar-4", "1:30", "(5)", "TRUE")),
        ("Issue 1-2", "Issue 1-2"),
    ],
)
def test_a_cell_is_changed_only_where_a_spreadsheet_would_change_it(text, shown):
    [row] = csv.DictReader(io.StringIO(sheet_of(text)))
    assert (row["text"], row["version"]) == (shown, shown)
