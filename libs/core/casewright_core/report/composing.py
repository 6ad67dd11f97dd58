"""Puts a report together from an accepted version and the record kept about it."""

import re
from collections import Counter

from casewright_core.argument.graph import Argument
from casewright_core.queries.changes import natural
from casewright_core.queries.lens import Lens
from casewright_core.report import history, scrutiny, statements
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Report,
    Section,
    Span,
    cell,
    characters_in,
    counted,
    one_line,
)
from casewright_core.report.dossier import (
    MOST_CHARACTERS,
    MOST_ELEMENTS,
    Dossier,
    require_within,
    when,
)
from casewright_core.report.figures import Atlas
from casewright_core.report.naming import Names, relabelled
from casewright_core.report.register import whole_register
from casewright_core.report.verdict import status_section, verdict
from casewright_core.snapshot import Snapshot
from casewright_core.status.values import in_words

_KEY = (
    "The notation is GSN. Rectangles are claims, parallelograms strategies, circles evidence, "
    "rounded boxes context, and ovals assumptions (A) or justifications (J). A solid arrowhead "
    "means “supported by”, a hollow one “in the context of”, and a dashed line a challenge. A "
    "diamond marks what is undeveloped, and a cross an element or link that is defeated. A "
    "challenge is dotted once it is resolved. The last line in a box is its status; evidence and "
    "context have one only when something is wrong. A text that ends in “…” is given in full in "
    "the tables."
)


def compose(
    accepted: Argument, dossier: Dossier, baseline: Argument | None, language: str | None
) -> Report:
    require_within(len(accepted.elements), MOST_ELEMENTS, "elements")
    snapshot = Snapshot.of(accepted)
    lens = Lens(snapshot, "accepted", language, dossier.waivers, dossier.circumstances())
    argument = relabelled(lens)
    # Before the figures are laid out, which is the slow part.
    said = sum(len(each.text) + len(each.description) for each in argument.elements.values())
    said += sum(len(link.name) + len(link.description) for link in argument.links.values())
    require_within(said, MOST_CHARACTERS, "characters of statements alone")
    atlas = Atlas(argument, lens.statuses)
    names, summary = Names(argument, lens.statuses, atlas.homes), lens.summary()
    # By name, so that a reader can look up what a figure shows.
    elements = sorted(argument.elements.values(), key=lambda each: (natural(each.name), each.id))
    links = [link for each in elements for link in argument.links_above(each.id, "challenged_by")]
    links.sort(key=lambda link: (natural(names.of(link.child)), link.id))
    register = sorted(whole_register(lens), key=lambda e: natural(names.of(e.id)))
    findings = [lens.with_waiver(each) for each in snapshot.checked.findings(snapshot.checked)]
    suspect = {each.element for each in dossier.suspects}
    changes = history.changes(baseline, accepted) if baseline else None

    goals = [each for each in elements if each.role == "goal"]
    severities = Counter("waived" if each.waiver else each.severity for each in findings)
    states = Counter("open" if names.is_reopened(link) else link.state for link in links)
    expired = sum(entry.expired for entry in register)
    standing = {
        "Goals": _counts(
            (len(goals), "in all (any citations and counter-claims included)"),
            (sum(goal.undeveloped for goal in goals), "undeveloped"),
            (len(suspect), "suspect"),
        ),
        "Evidence": _counts(
            (len(register), "in all"),
            (sum(entry.status == "defeated" for entry in register), "defeated"),
            (expired, "expired"),
            (sum(not entry.digest for entry in register), "with no digest recorded"),
        ),
        "Challenges": _counts(
            (states["upheld"], "upheld"), (states["open"], "open"), (states["resolved"], "resolved")
        ),
        "Findings": cell(
            f"{counted(severities['problem'], 'problem')}, "
            f"{counted(severities['advisory'], 'advisory', 'advisories')}, "
            f"{severities['waived']:,} waived"
        ),
    }
    figures: list[Block] = [*atlas.figures()] or [Prose(cell("This version is empty."))]
    sections = [
        Section("The argument", figures, new_page=True),
        Section("Claims", statements.claims(names, elements, suspect), new_page=True),
        Section("Evidence register", statements.evidence(names, register)),
        Section("Open challenges", statements.challenges(names, links)),
        Section("Findings and waivers", scrutiny.findings(names, findings)),
        Section("Suspect claims", scrutiny.suspects(names, dossier)),
        Section("Approvals", history.approvals(dossier)),
        Section("Changes since the baseline", history.since(dossier, changes)),
    ]
    # The status section bounds itself, and is not counted: bad news must not stop a report.
    require_within(characters_in(sections), MOST_CHARACTERS, "characters in its tables")
    title = one_line(dossier.name, 300)
    footer = (
        one_line(title, 50),
        f"version {dossier.version}",
        f"{in_words(summary.status)} as of {when(dossier.now)}",
        f"{dossier.digest[:23]}…",
    )
    return Report(
        title=title,
        footer=" · ".join(footer),
        language=_language(language or next((e.language for e in elements if e.language), "")),
        verdict=verdict(names, summary),
        facts=_identity(dossier) | standing | {"This copy": _copy(dossier)},
        key=_KEY,
        sections=[Section("Status", status_section(names, summary), new_page=True), *sections],
    )


def _identity(dossier: Dossier) -> dict[str, Cell]:
    version = dossier.version
    made = next(entry for entry in dossier.log if entry.version == version)
    named = ", ".join(f"“{each.name}”" for each in dossier.baselines if each.version == version)
    facts = {
        "As of": _time_spoken_of(dossier),
        "Version": cell(f"{version}, baseline {named}" if named else str(version), "strong"),
        "Digest": cell(dossier.digest, "code"),
        "Approved by": cell(f"{history.approver_of(made)}, {when(made.at)}"),
        "Case": cell(dossier.case_id),
    }
    if since := dossier.since:
        facts["Compared with"] = cell(f"“{since.name}”, version {since.version}")
    return facts


def _time_spoken_of(dossier: Dossier) -> Cell:
    baseline, held = dossier.as_baseline, "Status, suspect claims, expiry and waivers"
    # A version that was named after it had been superseded stays as it was left.
    if baseline and baseline.created_at == dossier.now:
        event = f"the baseline “{one_line(baseline.name)}” was named"
    elif dossier.version < dossier.latest_version:
        event = f"version {dossier.version + 1} superseded this one"
    else:
        return cell(f"{when(dossier.now)}. {held} are as of then.")
    past = cell(f"{held} are those that held then, and may not hold today.")
    return cell(f"{when(dossier.now)}, when {event}.", "strong") + past


def _copy(dossier: Dossier) -> Cell:
    """All that differs when a report of the past is made again."""
    line = [Span(f"Made {when(dossier.made_at)}.")]
    if dossier.version < dossier.latest_version:
        line.append(Span(f" Superseded: the latest version is {dossier.latest_version}.", "alert"))
    return [line]


def _counts(*counts: tuple[int, str]) -> Cell:
    return cell(", ".join(f"{count:,} {what}" for count, what in counts))


def _language(tag: str) -> str:
    found = re.match(r"[a-z]{2,3}(?![a-z])", tag.lower())
    return found[0] if found else "en"
