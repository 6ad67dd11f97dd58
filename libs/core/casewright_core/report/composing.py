"""Puts a report together from an accepted version and the record kept about it."""

import re
from collections import Counter

from casewright_core.argument.graph import Argument
from casewright_core.queries.changes import natural
from casewright_core.queries.lens import Lens
from casewright_core.report import history, scrutiny, statements
from casewright_core.report.content import Block, Cell, Prose, Report, Section, cell, one_line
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
from casewright_core.snapshot import Snapshot

_KEY = (
    "The notation is GSN. Rectangles are claims, parallelograms strategies, circles evidence, "
    "rounded boxes context, and ovals assumptions (A) or justifications (J). A solid arrowhead "
    "means “supported by”, a hollow one “in the context of”, and a dashed line a challenge. A "
    "diamond marks what is undeveloped. A text that ends in “…” is given in full in the tables."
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
    require_within(said, MOST_CHARACTERS, "characters of statements alone")
    atlas = Atlas(argument, lens.statuses)
    names = Names(argument, atlas.homes)
    # By name, so that a reader can look up what a figure shows.
    elements = sorted(argument.elements.values(), key=lambda each: (natural(each.name), each.id))
    links = [link for each in elements for link in argument.links_above(each.id, "challenged_by")]
    links.sort(key=lambda link: (natural(names.of(link.child)), link.id))
    terms = accepted.terms.values()
    register = sorted(whole_register(lens, dossier.now), key=lambda e: natural(names.of(e.id)))
    findings = [lens.with_waiver(each) for each in snapshot.checked.findings(snapshot.checked)]
    suspect = {each.element for each in dossier.suspects or ()}
    changes = history.changes(baseline, accepted) if baseline else None

    goals = [each for each in elements if each.role == "goal"]
    severities = Counter("waived" if each.waiver else each.severity for each in findings)
    expired = sum(entry.expired for entry in register)
    standing = {
        "Claims": _counts(
            (len(goals), "in all"),
            (sum(goal.undeveloped for goal in goals), "undeveloped"),
            *([] if dossier.suspects is None else [(len(suspect), "suspect")]),
        ),
        "Evidence": _counts(
            (len(register), "in all"),
            (expired, "expired"),
            (sum(not entry.digest for entry in register), "with no digest recorded"),
        ),
        "Challenges": _counts((sum(map(statements.is_standing, links)), "open or upheld")),
        "Findings": _counts(
            (severities["problem"], "problem" if severities["problem"] == 1 else "problems"),
            (severities["advisory"], "advisory" if severities["advisory"] == 1 else "advisories"),
            (severities["waived"], "waived"),
        ),
    }
    figures: list[Block] = [*atlas.figures()] or [Prose(cell("This version is empty."))]
    title = one_line(dossier.name, 300)
    report = Report(
        title=title,
        footer=f"{one_line(title, 50)} · version {dossier.version} · {dossier.digest[:23]}…",
        language=_language(language or next((e.language for e in elements if e.language), "")),
        facts=_identity(dossier) | standing,
        key=_KEY,
        sections=[
            Section("The argument", figures, new_page=True),
            Section("Claims", statements.claims(names, elements, terms, suspect), new_page=True),
            Section("Evidence register", statements.evidence(names, register)),
            Section("Open challenges", statements.challenges(names, links)),
            Section("Findings and waivers", scrutiny.findings(names, findings)),
            Section("Suspect claims", scrutiny.suspects(names, dossier)),
            Section("Approvals", history.approvals(dossier)),
            Section("Changes since the baseline", history.since(dossier, changes)),
        ],
    )
    require_within(report.characters(), MOST_CHARACTERS, "characters in its tables")
    return report


def _identity(dossier: Dossier) -> dict[str, Cell]:
    version, latest = dossier.version, dossier.latest_version
    made = next(entry for entry in dossier.log if entry.version == version)
    named = ", ".join(f"“{each.name}”" for each in dossier.baselines if each.version == version)
    superseded = f"Superseded: the latest version is {latest}." if version < latest else ""
    facts = {
        "Version": cell(f"{version}, baseline {named}" if named else str(version), "strong")
        + cell(superseded, "alert"),
        "Digest": cell(dossier.digest, "code"),
        "Approved by": cell(f"{history.approver_of(made)}, {when(made.at)}"),
        "Case": cell(dossier.case_id),
        "Report made": cell(f"{when(dossier.now)}. Expiry and waivers are as of then."),
    }
    if since := dossier.since:
        facts["Compared with"] = cell(f"“{since.name}”, version {since.version}")
    return facts


def _counts(*counted: tuple[int, str]) -> Cell:
    return cell(", ".join(f"{count:,} {what}" for count, what in counted))


def _language(tag: str) -> str:
    found = re.match(r"[a-z]{2,3}(?![a-z])", tag.lower())
    return found[0] if found else "en"
