"""The tables of what needs a second look: findings, waivers and suspect claims."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from casewright_core.checks import CHECKS, Finding
from casewright_core.impact import Suspect
from casewright_core.impact.suspects import Reason
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Subheading,
    Table,
    cell,
    counted,
    first_rows,
    one_line,
    table_or,
)
from casewright_core.report.dossier import Dossier, when
from casewright_core.report.naming import Names

# For one check. The elements of its further findings are named, in one row.
MOST_ROWS = {"problem": 200, "advisory": 20}
_MOST_NAMED, _MOST_CAUSES = 500, 500


def findings(names: Names, found: Sequence[Finding]) -> list[Block]:
    def row(finding: Finding) -> list[Cell]:
        check = cell(finding.check) + cell(finding.guideline or "", "muted")
        first, others = finding.elements[:1], finding.elements[1:]
        about = [line for id in first for line in names.heading(id)] + names.listed(others, 6)
        return [about, check, cell(names.plain(finding.message))]

    def rows_of(check: str, these: list[Finding]) -> list[list[Cell]]:
        most = MOST_ROWS[these[0].severity]
        rest = names.listed([id for each in these[most:] for id in each.elements[:1]], _MOST_NAMED)
        more = [cell(f"And {len(these) - most:,} more", "strong"), cell(check), rest]
        return [*map(row, these[:most]), *([more] if these[most:] else [])]

    preface = (
        f"{len(CHECKS)} mechanical checks were run. They examine structure and wording: that they "
        "find nothing does not show that the argument is sound."
    )
    blocks: list[Block] = [Prose(cell(preface), introduces=True)]
    columns = {"About": 20.0, "Check": 16, "Finding": 64}
    for title, severity in (("Problems", "problem"), ("Advisories", "advisory")):
        these, by_check = (
            [each for each in found if each.severity == severity],
            dict[str, list[Finding]](),
        )
        for each in (each for each in these if not each.waiver):
            by_check.setdefault(each.check, []).append(each)
        rows = [line for check, alike in by_check.items() for line in rows_of(check, alike)]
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


@dataclass
class _Cause:
    """One thing that has changed or stands, however often and under however many claims."""

    latest: Reason
    versions: set[int] = field(default_factory=set)
    claims: dict[str, None] = field(default_factory=dict)


class Suspicion:
    def __init__(self, suspects: Iterable[Suspect]) -> None:
        self.claims: list[str] = []
        self._causes: dict[tuple[str, str], _Cause] = {}
        self._cut = 0
        for suspect in suspects:
            self.claims.append(suspect.element)
            self._cut += suspect.more
            for reason in suspect.reasons:
                cause = self._causes.setdefault((reason.subject, reason.cause), _Cause(reason))
                cause.latest = max(cause.latest, reason, key=lambda each: each.version or 0)
                cause.versions.update(filter(None, [reason.version]))
                cause.claims[suspect.element] = None

    def section(self, names: Names, dossier: Dossier) -> list[Block]:
        preface = (
            "A claim is suspect when something that it rests on has changed, expired or been "
            "challenged, and no approver has cleared it since. Clearing says that a person "
            "looked: a "
            "challenge or an expiry stays in the claim's status. This is as of "
            f"{when(dossier.now)}."
        )
        blocks: list[Block] = [Prose(cell(preface), introduces=True)]
        if self.claims:
            cut = (
                f" Of these, {self._cut:,} have more causes than the nearest, which are "
                "listed here."
            )
            count = f"{counted(len(self.claims), 'claim is', 'claims are')} suspect."
            blocks.append(
                Prose(cell(count + (cut if self._cut else ""), "strong"), introduces=True)
            )
            rows = [_row(names, each) for each in self._causes.values()]
            columns = {"About": 16.0, "Cause": 54, "Makes suspect": 30}
            blocks += first_rows(columns, rows, _MOST_CAUSES, "the impact list has")
        else:
            blocks.append(Prose(cell("No claim is suspect.")))
        return blocks + _cleared(names, dossier)


def _row(names: Names, cause: _Cause) -> list[Cell]:
    reason, versions = cause.latest, sorted(cause.versions)
    detail = one_line(names.plain(reason.detail), 1_000)
    why = cell(f"Version {reason.version}: {detail}" if reason.version else detail)
    if versions[1:]:
        times = f"It changed in {len(versions)} versions or more, from {versions[0]} on."
        why += cell(times, "muted")
    return [names.mention(reason.subject), why, names.listed(list(cause.claims), 12)]


def _cleared(names: Names, dossier: Dossier) -> list[Block]:
    approvals = dossier.approvals
    rows = [
        [
            cell(each.by) + cell(when(each.at), "muted"),
            cell(str(each.version)),
            names.listed(each.claims),
            cell(each.reason),
        ]
        for each in approvals.clearances
    ]
    columns = {"Cleared by": 18.0, "Version": 8, "Claims": 22, "Reason": 52}
    blocks: list[Block] = (
        [Subheading("Claims that were cleared"), Table(columns, rows)] if rows else []
    )
    if (rest := approvals.clearance_count - len(rows)) > 0:
        blocks.append(
            Prose(cell(f"And {counted(rest, 'earlier clearance')}, which the audit log has."))
        )
    return blocks
