"""The tables of what needs a second look: findings, waivers and suspect claims."""

from collections.abc import Sequence

from casewright_core.approval.audit_details import ClaimsCleared
from casewright_core.checks import CHECKS, Finding
from casewright_core.impact import Suspect
from casewright_core.report.content import Block, Cell, Prose, Subheading, Table, cell, table_or
from casewright_core.report.dossier import Dossier, when
from casewright_core.report.naming import Names


def findings(names: Names, found: Sequence[Finding]) -> list[Block]:
    def row(finding: Finding) -> list[Cell]:
        check = cell(finding.check) + cell(finding.guideline or "", "muted")
        first, others = finding.elements[:1], finding.elements[1:]
        about = [line for id in first for line in names.heading(id)] + names.listed(others, 6)
        return [about, check, cell(finding.message)]

    preface = (
        f"{len(CHECKS)} mechanical checks were run. They examine structure and wording: that they "
        "find nothing does not show that the argument is sound."
    )
    blocks: list[Block] = [Prose(cell(preface), introduces=True)]
    columns = {"About": 20.0, "Check": 16, "Finding": 64}
    for title, severity in (("Problems", "problem"), ("Advisories", "advisory")):
        these = [each for each in found if each.severity == severity]
        rows = [row(each) for each in these if not each.waiver]
        nothing = "None but those that are waived." if these else "None."
        blocks += [Subheading(title), table_or(nothing, columns, rows)]
    waived = [
        [
            *row(each),
            cell(each.severity.capitalize()),
            cell(waiver.reason) + cell(f"{waiver.author}, {when(waiver.created_at)}", "muted"),
        ]
        for each in found
        if (waiver := each.waiver)
    ]
    columns = {"About": 18, "Check": 14, "Finding": 32, "Severity": 8, "Waived because": 28}
    return [*blocks, Subheading("Waivers"), table_or("No finding is waived.", columns, waived)]


def suspects(names: Names, dossier: Dossier) -> list[Block]:
    preface = (
        "A claim is suspect when something that it rests on has changed, expired or been "
        "challenged, and no approver has cleared it since. Clearing says that a person looked: a "
        f"challenge or an expiry stays in the claim's status. This is as of {when(dossier.now)}."
    )
    rows = [_suspect(names, each) for each in dossier.suspects]
    columns = {"Claim": 18.0, "Statement": 30, "Why": 52}
    blocks = [
        Prose(cell(preface), introduces=True),
        table_or("No claim is suspect.", columns, rows),
    ]
    cleared = [
        [
            cell(entry.actor) + cell(when(entry.at), "muted"),
            cell(str(entry.details.accepted_version)),
            names.listed([claim.element for claim in entry.details.claims]),
            cell(entry.details.reason),
        ]
        for entry in dossier.log
        if isinstance(entry.details, ClaimsCleared)
    ]
    if cleared:
        columns = {"Cleared by": 18, "Version": 8, "Claims": 22, "Reason": 52}
        blocks += [Subheading("Claims that were cleared"), Table(columns, cleared)]
    return blocks


def _suspect(names: Names, suspect: Suspect) -> list[Cell]:
    why: Cell = []
    for reason in suspect.reasons:
        why += cell(
            f"Version {reason.version}: {reason.detail}" if reason.version else reason.detail
        )
        if between := reason.path[1:-1]:
            why += cell(f"Through {names.way(between)}", "muted")
    why += cell("There are more reasons than these." if suspect.more else "", "muted")
    return [names.heading(suspect.element), cell(names.argument.statement(suspect.element)), why]
