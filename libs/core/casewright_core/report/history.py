"""The tables of how a version came to be: its approvals, and its changes since a baseline."""

from typing import Any

from pydantic import BaseModel

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import PlanApproved
from casewright_core.argument.edit import compare
from casewright_core.argument.graph import Argument
from casewright_core.drafts.groups import GroupRecord
from casewright_core.queries.changes import changes_in
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Span,
    Style,
    Subheading,
    Table,
    cell,
    counted,
    one_line,
)
from casewright_core.report.dossier import Dossier, when
from casewright_core.status.values import StatusChange, in_words

_SOURCES = {
    "human": "",
    "mcp": "AI agent",
    "sccg_review": "AI review",
    "legacy_proposal": "imported proposal",
    "automation": "pipeline",
}
# Of each kind for one version, so that one large import cannot stop every later report.
MOST_NAMED = 100
# The summary of a change says these already.
_UNTOLD = {"id", "kind", "parent", "child", "groups", "change"}


def approver_of(entry: AuditEntry) -> str:
    if entry.receipt is None:
        return f"Not approved in Casewright. Brought in by {entry.actor}"
    if grant := entry.receipt.standing_approval:
        return f"The pipeline {grant.token_name}, under a standing approval by {grant.granted_by}"
    return entry.receipt.approver


def approvals(dossier: Dossier) -> list[Block]:
    preface = (
        "Each version after the first has a signed receipt. This report only quotes them: the "
        "proof is the case's audit bundle, checked with casewright verify."
    )
    columns = {"Version": 7.0, "Approved by": 18, "What was accepted": 47, "Digest": 28}
    rows = [_approval(entry) for entry in reversed(dossier.log) if entry.version]
    blocks: list[Block] = [Prose(cell(preface), introduces=True), Table(columns, rows)]
    named = [
        [
            cell(str(each.version), "strong"),
            cell(each.author) + cell(when(each.created_at), "muted"),
            cell(each.name, "strong") + cell(each.note),
            cell(each.digest, "code"),
        ]
        for each in dossier.baselines
    ]
    if named:
        columns = {"Version": 7, "Named by": 18, "Baseline": 47, "Digest": 28}
        blocks += [Subheading("Baselines"), Table(columns, named)]
    return blocks


def _approval(entry: AuditEntry) -> list[Cell]:
    what = [line for group in entry.groups for line in _group(group)] or cell(entry.summary)
    what += _admitted(entry)
    return [
        cell(str(entry.version), "strong"),
        cell(approver_of(entry)) + cell(when(entry.at), "muted"),
        what,
        cell(entry.result_digest or "", "code"),
    ]


def _admitted(entry: AuditEntry) -> Cell:
    """What the approver was warned of, and what became of the top claims."""
    details = entry.details
    if entry.receipt is None:
        return []
    if not isinstance(details, PlanApproved):
        said = "The release that recorded this version did not note which doubts it lifted"
        if "accept-new-problems" not in entry.granted_approvals:
            return cell(f"{said}, if any.", "muted")
        warning = cell("Accepted although it brought in new problems.", "alert")
        return warning + cell(f"{said}, if any, or which problems these were.", "muted")
    problems = [f"{problem.message} ({problem.check})" for problem in details.accepted_problems]
    doubts = [doubt.detail for doubt in details.lifted_doubts]
    moves = [_move(change) for change in details.status_changes]
    return (
        _named(f"Accepted with {counted(len(problems), 'new problem')}:", "alert", problems)
        + _named(f"Lifted {counted(len(doubts), 'doubt')}:", "alert", doubts)
        + _named("Top claims:", "muted", moves)
    )


def _named(heading: str, style: Style, texts: list[str]) -> Cell:
    lines = [[Span(f"– {one_line(text, 600)}")] for text in texts[:MOST_NAMED]]
    if rest := texts[MOST_NAMED:]:
        lines += cell(f"And {len(rest):,} more, which the audit log names.", style)
    return cell(heading, style) + lines if lines else []


def _move(change: StatusChange) -> str:
    id, name = change.element, one_line(change.name, 40)
    claim = id if name in ("", id) else f"{id} ({name})"
    before, after = (side and in_words(side) for side in (change.before, change.after))
    if not before:
        return f"{claim} was added, and was {after}."
    if not after:
        return f"{claim} was {before}, and was removed."
    how = f"stayed {after}" if before == after else f"went from {before} to {after}"
    if change.top != change.was_top:
        how += ", and became a top claim" if change.top else ", and ceased to be a top claim"
    return f"{claim} {how}."


def _group(group: GroupRecord) -> Cell:
    by = group.author
    if source := _SOURCES[group.source]:
        by = f"{source} “{group.agent}” for {by}" if group.agent else f"{source} for {by}"
    return cell(group.title, "strong") + cell(f"Written by {by}", "muted") + cell(group.rationale)


def changes(before: Argument, after: Argument) -> Table:
    rows = []
    for change in changes_in(compare(before, after)):
        old, new = _fields(before, change.before), _fields(after, change.after)
        differing = [name for name in old | new if old.get(name) != new.get(name)]
        sides = (
            [line for name in differing for line in _field(name, side.get(name, "(none)"))]
            if view
            else []
            for view, side in ((change.before, old), (change.after, new))
        )
        rows.append([cell(change.summary), *sides])
    return Table({"Change": 30, "Before": 35, "After": 35}, rows)


def _fields(argument: Argument, view: BaseModel | None) -> dict[str, str]:
    """The fields that have a value, in words."""
    shown: dict[str, Any] = view.model_dump(exclude=_UNTOLD) if view else {}
    for each in shown.pop("translations", ()):
        shown[f"{each['field']} ({each['language']})"] = each["text"]
    shown |= shown.pop("evidence", None) or {}
    for name in ("children", "claim_points"):
        shown[name] = ", ".join(map(argument.label, shown.get(name, ())))
    if module := argument.modules.get(shown.get("module", "")):
        shown["module"] = module.name or module.id
    return {name: "yes" if value is True else value for name, value in shown.items() if value}


def _field(name: str, value: str) -> Cell:
    first, *rest = cell(value) or [[]]
    return [
        [*cell(name.replace("_", " ").capitalize(), "muted")[0], Span(": ", "muted"), *first],
        *rest,
    ]


def since(dossier: Dossier, table: Table | None) -> list[Block]:
    if dossier.since is None or table is None:
        return [Prose(cell("No baseline was chosen for this report, so nothing is compared."))]
    base = f"“{dossier.since.name}” (version {dossier.since.version})"
    if table.rows:
        return [Prose(cell(f"From {base} to version {dossier.version}."), introduces=True), table]
    if dossier.since.digest == dossier.digest:
        return [Prose(cell(f"The file is the same as in {base}."))]
    return [Prose(cell(f"The file differs from {base}, but no element, link or term does."))]
