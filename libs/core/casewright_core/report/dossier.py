"""What a report needs beyond the file: the record that the server keeps about a version."""

from datetime import UTC, datetime

from pydantic import BaseModel

from casewright_core.approval.audit import AuditEntry
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.impact import Suspect
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_core.status.circumstances import Circumstances
from casewright_core.timestamps import Timestamp

# Typesetting holds the whole document in memory, at most of a megabyte an element.
MOST_ELEMENTS = 3_000
MOST_CHARACTERS = 2_000_000


class Dossier(BaseModel):
    case_id: str
    name: str
    version: int
    latest_version: int
    digest: str
    made_at: Timestamp
    # The time that it speaks of: now, or when the version was superseded or `as_baseline` named.
    # Expiry, suspicion, waivers, the log and the baselines are all as they were then.
    now: Timestamp
    as_baseline: Baseline | None
    # The entries that made this version and those before it, and that cleared their claims.
    log: list[AuditEntry]
    baselines: list[Baseline]
    # The one to compare with.
    since: Baseline | None
    waivers: list[HeldWaiver]
    suspects: list[Suspect]
    # By claim: the latest change that nobody had cleared.
    uncleared: dict[str, str]

    def circumstances(self) -> Circumstances:
        return Circumstances(self.now, self.uncleared)


def require_within(count: int, most: int, what: str) -> None:
    if count > most:
        detail = f"The report would have {count:,} {what}; it holds at most {most:,}."
        raise Refusal("too-large", detail, "Export the file, the SVG or the CSV instead.")


def when(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
