"""An accepted version as it stood at one time: now, or when it was superseded or named."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from casewright_core.impact.memory import Memory, latest_reasons
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_owner.cases import versions
from casewright_owner.impact import store as impact
from casewright_owner.kernel import audit_log
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.reports import baselines
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages.calls import AtVersion


@dataclass(frozen=True)
class Moment:
    case: CaseRow
    version: int
    at: datetime
    # The last audit entry that there was. None for the present.
    sequence: int | None = None
    baseline: Baseline | None = None

    def memory(self, db: Connection) -> Memory:
        return impact.memory(db, self.case.id, self.sequence)

    def source(self, owner: Owner, db: Connection) -> SnapshotSource:
        case, source = self.case, SnapshotSource.of_accepted(owner, self.case)
        if self.sequence is None:
            return source
        # The hash covers all that went before, so the key is right after a restore too.
        key = f"{case.id}:past:{audit_log.hash_of(db, case.id, self.sequence)}"
        if self.version != case.accepted_version:
            source = source.with_accepted(key, lambda db: versions.document(db, case, self.version))
        return source.with_uncleared(key, lambda db: latest_reasons(self.memory(db).raised))


def moment_of(db: Connection, case: CaseRow, asked: AtVersion, now: datetime) -> Moment:
    baseline = find_baseline(db, case, asked.at_baseline) if asked.at_baseline else None
    if baseline and asked.version not in (None, baseline.version):
        detail = (
            f"The baseline {baseline.name!r} is version {baseline.version}, not {asked.version}."
        )
        raise Refusal("invalid-request", detail, "Leave out `version`.")
    version = baseline.version if baseline else asked.version or case.accepted_version
    if version > case.accepted_version:
        raise versions.no_such_version(case, version)
    named = baselines.sequence_of(db, case.id, baseline) if baseline else None
    superseded = versions.sequence_of(db, case.id, version + 1)
    # A version that was named only after the next had come stays as it was left.
    if superseded and not (named and named < superseded):
        return Moment(
            case, version, audit_log.time_of(db, case.id, superseded), superseded - 1, baseline
        )
    return Moment(case, version, baseline.created_at if baseline else now, named, baseline)


def find_baseline(db: Connection, case: CaseRow, name: str) -> Baseline:
    found = baselines.named(db, case.id, name)
    if found is None:
        raise Refusal("not-found", f"This case has no baseline {name!r}.", "List its baselines.")
    return found
