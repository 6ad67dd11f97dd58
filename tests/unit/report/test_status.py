"""A report says whether the case holds and why not, and leaves out nothing that is against it."""

from datetime import timedelta

import pytest

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.receipts import Receipt
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Evidence, Module, Term
from casewright_core.impact.memory import Memory
from casewright_core.impact.suspects import Raised, Reason
from casewright_core.report import approvals, composing, standing
from casewright_core.report.baselines import Baseline
from casewright_core.report.content import Prose, Subheading, Table, characters_in
from tests.unit.report.cases import NOW, argument_of, link, report_of

ROLES = {"G": "goal", "A": "assumption", "E": "solution"}


def case(*links, **fields):
    ends = [end for each in links for end in (each.parent, each.child) if end[0] in ROLES]
    elements = [
        Element(id, ROLES[id[0]], "m", text=f"Text of {id}", **fields.get(id, {}))
        for id in dict.fromkeys([*ends, *fields])
    ]
    return argument_of(elements, links)


def text(cell):
    return " / ".join("".join(span.text for span in line) for line in cell).replace("\xa0", " ")


def under(report, heading):
    """The rows and the prose from a section's or a subsection's heading to the next."""
    found, at = [], None
    for section in report.sections:
        at = section.title
        for block in section.blocks:
            if isinstance(block, Subheading):
                at = block.text
            elif at.startswith(heading) and isinstance(block, Table):
                found += [list(map(text, row)) for row in block.rows]
            elif at.startswith(heading) and isinstance(block, Prose):
                found.append(text(block.lines))
    return found


MIXED = case(
    *(link("G1", "E1"), link("G1", "E2"), link("G1", "A1", "in_context_of")),
    *(link("G2", "G3"), link("G2", "G4"), link("G4", "E3", defeated=True), link("G2", "E4")),
    E2={"evidence": Evidence("trial.pdf")},
    E4={"evidence": Evidence(valid_until="2030-06-14")},
)


def test_the_title_page_has_the_worst_claim_first_the_counts_and_what_is_trusted():
    report = report_of(MIXED)
    assert [list(map(text, row)) for row in report.lead.rows] == [
        ["undermined", "G2 – Text of G2"],
        ["supported", "G1 – Text of G1"],
    ]
    counts, trusted, causes, meaning = text(report.lead.notes).split(" / ")
    assert "4 claims: 0 defeated, 2 undermined, 0 in doubt, 1 incomplete, 1 supported" in counts
    assert "1 assumption and 1 solution with no evidence record" in trusted
    assert causes.startswith("3 causes keep")
    assert "does not say that the claim is true" in meaning
    assert "undermined as of 2030-06-15" in report.footer
    assert [row[1][:2] for row in under(report, "What is taken on trust")[1:]] == ["A1", "E1"]


def test_assumptions_under_no_supported_claim_are_counted_too():
    report = report_of(case(link("G1", "A1", "in_context_of")))
    assert "No claim is supported. The case makes 1 assumption in all." in text(report.lead.notes)


def test_a_case_with_no_claim_is_not_called_supported():
    report = report_of(case(E1={}))
    assert text(report.lead.rows[0][0]) == "incomplete"
    assert under(report, "What stands") == ["It needs a claim."]


def test_the_causes_come_worst_first_with_their_paths():
    assert [(row[0], row[3]) for row in under(report_of(MIXED), "What stands")] == [
        ("defeated", "G2 › G4 › the link from G4 to E3"),
        ("in doubt", "G2 › E4"),
        ("incomplete", "G2 › G3"),
    ]


def test_many_causes_are_counted_and_never_make_a_report_too_large(monkeypatch):
    monkeypatch.setattr(standing, "MOST_ROWS", 5)
    broken = case(**{f"G{n}": {"defeated": n >= 6} for n in range(12)})
    report = report_of(broken)
    *rows, rest = under(report, "What stands")
    assert [row[0] for row in rows] == ["defeated"] * 5
    assert rest == "And 13 more causes, none worse than these: 1 defeated, 12 incomplete."
    assert text(report.lead.rows[-1][1]) == "And 8 more top claims: 2 defeated, 6 incomplete."
    monkeypatch.setattr(composing, "MOST_CHARACTERS", characters_in(report.sections[2:5]))
    assert report_of(broken) == report


def test_the_tables_give_each_status_and_mark_a_defeated_link():
    reworded = Reason(cause="reworded", subject="E1", detail="E1 was reworded.", path=[], version=2)
    report = report_of(MIXED, memory=Memory(raised={"G1": Raised(reasons=[reworded])}))
    assert [(row[1], row[3]) for row in under(report, "Claims")] == [
        ("in doubt", "E1; E2 / Context: A1"),
        ("undermined", "G3 (incomplete); G4 (undermined); E4 (in doubt)"),
        ("incomplete", "Nothing"),
        ("undermined", "E3 (link defeated)"),
    ]
    assert under(report, "Links") == [
        ["The link from G4 to E3, Figure 2", "defeated", "", "Marked defeated"]
    ]
    assert [(row[1], row[-1]) for row in under(report, "Evidence register")[2:]] == [
        ("Nothing against it", "G4 (undermined)"),
        ("in doubt", "G2 (undermined)"),
    ]


def test_a_list_that_is_cut_keeps_what_is_wrong():
    wide = case(*(link("G1", f"E{n}", defeated=n == 24) for n in range(25)))
    assert under(report_of(wide), "Claims")[0][3].startswith("E24 (link defeated); E0")


def test_what_a_link_says_is_printed():
    report = report_of(
        case(
            link("G1", "E1", name="Partial", description="Covers dry floors only"),
            link("G1", "E2", name="Weak"),
            link("G1", "E3", "challenged_by", description="Seen twice", reason="Being tried"),
        )
    )
    described, named = under(report, "Links")
    assert described[2] == "Partial / Covers dry floors only"
    assert named == "With only a name: Weak (G1 to E2)"
    [challenge] = under(report, "Open challenges")
    assert (challenge[1], challenge[4]) == ("Text of E3 / Link: Seen twice", "Being tried")


@pytest.mark.parametrize("fallen", [False, True])
def test_a_resolved_challenge_is_listed_as_open_once_its_rebuttal_falls(fallen):
    resolved = link("G1", "E2", "challenged_by", state="resolved")
    rebuttal = link("E2", "E3", "challenged_by")
    report = report_of(case(link("G1", "E1"), resolved, rebuttal, E3={"defeated": fallen}))
    [row] = [r for r in under(report, "Open" if fallen else "Resolved") if r[0].startswith("E2")]
    assert row[2].endswith("in doubt" if fallen else "supported")
    assert row[3].startswith("Open again" if fallen else "Resolved")
    assert text(report.facts["Challenges"]).endswith("0 resolved" if fallen else "1 resolved")


def test_a_finding_about_terms_names_them():
    terms = [Term("T1", "ODD", "Dry roads"), Term("T2", "ODD", "All roads")]
    report = report_of(Argument.of("Case", "omg23", [], [], [Module("m")], terms))
    [[about, check, _]] = under(report, "Problems")
    assert (about.count("term “ODD”"), check) == (2, "duplicate-term")


def approved(granted=(), **details):
    receipt = Receipt.model_construct(approver="approver", standing_approval=None)
    planner = {"author": "a", "agent": None, "source": "human"}
    details |= {"plan_id": "p", "planned_by": planner, "revert_to": None}
    details |= {"undone_groups": [], "reinstated_groups": []}
    made = {"kind": "edit", "summary": "Edit", "version": 1, "details": details}
    entry = AuditEntry(case_id="case", at=NOW, actor="a", **made)
    told = {"receipt": receipt, "granted_approvals": granted}
    report = report_of(case(), log=[entry.model_copy(update=told)])
    return under(report, "Approvals")[1][2]


def test_an_approval_from_before_doubts_were_recorded_does_not_claim_to_have_lifted_none():
    assert approved(accepted_problems=[], lifted_doubts=[], status_changes=[]) == "Edit"
    assert "did not note which doubts it lifted" in approved()
    assert "brought in new problems" in approved(["accept-new-problems"])


def test_an_approval_counts_what_it_has_no_room_to_name(monkeypatch):
    monkeypatch.setattr(approvals, "MOST_NAMED", 2)
    about = {"cause": "marked-defeated", "subject": "G1", "challenger": None}
    doubts = [about | {"detail": f"Doubt {n}"} for n in range(5)]
    said = approved(accepted_problems=[], lifted_doubts=doubts, status_changes=[])
    assert said.split(" / ")[1:] == [
        "Lifted 5 doubts:",
        "– Doubt 0",
        "– Doubt 1",
        "And 3 more, which the audit log names.",
    ]


def test_a_version_that_was_named_late_speaks_of_when_it_was_superseded():
    named = NOW + timedelta(days=1)
    late = Baseline(id="b", name="Late", version=1, digest="", note="", author="", created_at=named)
    report = report_of(case(), as_baseline=late, latest_version=3, made_at=named)
    assert text(report.facts["As of"]).startswith("2030-06-15 12:00 UTC, when version 2 superseded")
    assert text(report.facts["This copy"]) == (
        "Made 2030-06-16 12:00 UTC. Superseded: the latest version is 3."
    )
