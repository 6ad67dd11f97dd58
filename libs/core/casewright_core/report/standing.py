"""Whether the case holds: the lead of the title page, the top claims, and why not."""

from collections import Counter

from casewright_core.diagram.legend import MEANINGS
from casewright_core.diagram.lettering import BOLD, width_of, wrap
from casewright_core.report.assessment import Assessment
from casewright_core.report.content import (
    Block,
    Cell,
    Lead,
    Prose,
    Span,
    Subheading,
    Table,
    badge,
    cell,
    counted,
    one_line,
    table_or,
)
from casewright_core.report.naming import Names
from casewright_core.status.explaining import Found, nearest_causes
from casewright_core.status.summary import Summary
from casewright_core.status.values import BY_LEVEL, WORST_FIRST, in_words

ON_TITLE_PAGE = 4
# Every text in these tables is cut as well, so their size does not depend on the case's.
MOST_ROWS = 200
_LONGEST_TEXT = 500
_IN_SUMMARY = 3
# Two lines of the title page.
_CLAIM_EMS = 100
_MEANING = (
    "A status says whether the argument for a claim is complete, with nothing on record against "
    "it; it does not say that the claim is true."
)
_NO_CLAIM = "This version has no top claim, so nothing has been argued."


def lead(names: Names, summary: Summary) -> Lead:
    shown, rest = summary.claims[:ON_TITLE_PAGE], summary.claims[ON_TITLE_PAGE:]
    rows = [[names.status(id), _claim(names, id)] for id in shown]
    if not shown:
        rows.append([badge(summary.status), cell(_NO_CLAIM)])
    if rest:
        rows.append([[], _more_claims(summary, rest)])
    notes: Cell = []
    if total := sum(summary.counts.values()):
        counts = ", ".join(f"{n:,} {in_words(status)}" for status, n in summary.counts.items())
        notes += cell(f"The argument has {counted(total, 'claim')}: {counts}.")
        # "Supported" over evidence that nobody can look up needs its caveat to stand out.
        notes += cell(_trusted(summary), "strong" if summary.unrecorded_solutions else "plain")
    if count := len(summary.causes):
        causes = counted(count, "cause keeps", "causes keep")
        notes += cell(f"{causes} the case from being supported: see section 2.")
    return Lead(rows, notes + cell(_MEANING, "muted"))


def _claim(names: Names, id: str) -> Cell:
    element = names.argument.elements[id]
    name = _within(element.name, _CLAIM_EMS / 3)
    text = _within(element.text, _CLAIM_EMS - width_of(name, BOLD))
    return [[Span(name, "strong"), Span(f" – {text}" if text else "")]]


def _within(text: str, ems: float) -> str:
    """Cut by width, since an ideograph takes the room of two letters."""
    return "".join(wrap([one_line(text, _LONGEST_TEXT)], ems, 1, 1)[0])


def _more_claims(summary: Summary, ids: list[str]) -> Cell:
    found = Counter(summary.statuses[id] for id in ids)
    counts = ", ".join(f"{found[each]:,} {in_words(each)}" for each in WORST_FIRST if found[each])
    return cell(f"And {counted(len(ids), 'more top claim')}: {counts}.")


def _trusted(summary: Summary) -> str:
    elements = summary.statuses.argument.elements.values()
    made = sum(each.role == "assumption" and not each.cites for each in elements)
    # A low count could otherwise be read as that of the whole case.
    in_all = f" The case makes {counted(made, 'assumption')} in all."
    in_all = in_all if made > len(summary.assumptions) else ""
    if not summary.counts["supported"]:
        return f"No claim is supported.{in_all}"
    assumptions = counted(len(summary.assumptions), "assumption")
    solutions = counted(len(summary.unrecorded_solutions), "solution")
    trusted = f"{assumptions} and {solutions} with no evidence record"
    return f"The supported claims take on trust {trusted}.{in_all}"


def status_section(names: Names, summary: Summary) -> list[Block]:
    meanings = [[badge(status), cell(f"{meaning}.")] for status, meaning in MEANINGS.items()]
    return [
        Subheading("What stands between this case and a supported one"),
        *_causes(names, summary),
        Subheading("What is taken on trust"),
        *_on_trust(names, summary),
        Subheading("What a status means"),
        Prose(cell(_MEANING), introduces=True),
        Table({"Status": 10, "Means": 90}, meanings),
    ]


def top_claims(names: Names, summary: Summary, assessment: Assessment) -> list[Block]:
    def against(id: str) -> Cell:
        causes = nearest_causes(summary.statuses, id)
        lines = [
            [Span(f"– {one_line(names.plain(each.detail), 300)}")] for each in causes[:_IN_SUMMARY]
        ]
        lines += cell("And more: see section 2." if causes[_IN_SUMMARY:] else "", "muted")
        return lines or cell("Nothing is on record.", "muted")

    rows = [
        [
            *_with_statement(names, id, names.status(id)),
            against(id),
            assessment.of(id) or cell("None", "muted"),
        ]
        for id in summary.claims[:MOST_ROWS]
    ]
    columns = {
        "Status": 10.0,
        "Top claim": 12,
        "Statement": 27,
        "What stands against it": 37,
        "Verdict": 14,
    }
    blocks = [table_or(_NO_CLAIM, columns, rows)]
    if rest := summary.claims[MOST_ROWS:]:
        blocks.append(Prose(_more_claims(summary, rest)))
    return blocks


def _with_statement(names: Names, id: str, first: Cell) -> list[Cell]:
    said = one_line(names.argument.elements[id].text, _LONGEST_TEXT)
    return [first, names.mention(id), cell(said)]


def _causes(names: Names, summary: Summary) -> list[Block]:
    def row(found: Found) -> list[Cell]:
        cause = found.shown(summary.statuses)
        said = cell(one_line(names.plain(cause.detail), _LONGEST_TEXT))
        way = names.way(cause.path) if cause.path[1:] else "It is a top claim"
        return [badge(cause.status), names.mention(cause.subject), said, cell(way)]

    columns = {"Makes it": 10.0, "About": 18, "Cause": 48, "Path from the top claim": 24}
    nothing = "Nothing: every top claim is supported." if summary.claims else "It needs a claim."
    blocks = [table_or(nothing, columns, [row(each) for each in summary.causes[:MOST_ROWS]])]
    if rest := summary.causes[MOST_ROWS:]:
        found = Counter(BY_LEVEL[each.cause.level] for each in rest)
        counts = ", ".join(f"{count:,} {in_words(status)}" for status, count in found.items())
        more = f"And {counted(len(rest), 'more cause')}, none worse than these: {counts}."
        blocks.append(Prose(cell(more, "alert")))
    return blocks


def _on_trust(names: Names, summary: Summary) -> list[Block]:
    trusted = [(id, "Assumption") for id in summary.assumptions]
    trusted += [(id, "No record") for id in summary.unrecorded_solutions]
    blocks: list[Block] = [Prose(cell(_trusted(summary)), introduces=bool(trusted))]
    if rows := [_with_statement(names, id, cell(why)) for id, why in trusted[:MOST_ROWS]]:
        blocks.append(Table({"Why": 10, "Element": 18, "Statement": 72}, rows))
    if rest := trusted[MOST_ROWS:]:
        blocks.append(Prose(cell(f"And {len(rest):,} more.")))
    return blocks
