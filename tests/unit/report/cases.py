"""Arguments to report on, and the record that a server would keep about them."""

import random
from datetime import UTC, datetime

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import CaseImported
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.digests import digest
from casewright_core.impact.memory import Memory
from casewright_core.report.approvals import Approvals
from casewright_core.report.composing import compose
from casewright_core.report.dossier import Dossier
from casewright_core.report.figures import Atlas
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.statuses import Statuses

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)
WORDS = ["the", "scanner", "stops", "every", "truck", "within", "its", "protective", "field"]


def link(parent, child, kind="supported_by", **more):
    return Link(link_id(kind, parent, child), kind, parent, child, **more)


def argument_of(elements, links=()):
    return Argument.of("Case", "omg23", elements, links, [Module("m", "Main")])


def tangle(seed, size, extra_links=0):
    """A tree of all roles, then links that share, close cycles or hang on links."""
    chance = random.Random(seed)
    elements, links, goals = [], {}, []
    for number in range(size):
        role = chance.choice(["goal", "goal", "strategy", "solution", "solution", "context"])
        text = " ".join(chance.choices(WORDS, k=chance.randint(4, 20)))
        elements.append(new := Element(f"E{number}", role if goals else "goal", "m", text=text))
        if goals and chance.random() < 0.97:
            kind = "in_context_of" if role == "context" else "supported_by"
            made = link(chance.choice(goals[:1] + goals[-15:]), new.id, kind)
            links[made.id] = made
        if new.role in ("goal", "strategy"):
            goals.append(new.id)
    for _ in range(extra_links):
        child = chance.choice(elements).id
        on_link = links and chance.random() < 0.3
        parent = chance.choice(list(links) if on_link else goals)
        made = link(parent, child, "challenged_by" if on_link else "supported_by")
        links[made.id] = made
    return argument_of(elements, links.values())


def atlas_of(argument):
    return Atlas(argument, Statuses.of(argument, Circumstances(NOW)))


def report_of(argument, name="Case", language=None, log=(), baseline=None, part=(), **known):
    """`log` has audit entries, the latest first, and `part` a module or a branch."""
    stored = digest(b"file")
    imported = AuditEntry(
        case_id="case",
        kind="import",
        at=NOW,
        actor="author",
        summary="Imported",
        version=1,
        details=CaseImported(files=[]),
    )
    approvals = Approvals()
    for entry in log or [imported]:
        approvals.add(entry)
    dossier = Dossier(
        case_id="case",
        name=name,
        version=1,
        latest_version=1,
        digest=stored,
        made_at=NOW,
        now=NOW,
        as_baseline=None,
        approvals=approvals,
        baselines=[],
        since=None,
        waivers=[],
        memory=Memory(),
    )
    return compose(argument, dossier.model_copy(update=known), baseline, language, **dict(part))
