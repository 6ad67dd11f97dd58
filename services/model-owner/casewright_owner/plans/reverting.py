"""What going to an earlier version means for the groups that were promoted."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from casewright_owner.cases import versions
from casewright_owner.drafts import groups
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.kernel.cases import CaseRow


@dataclass(frozen=True)
class Reversal:
    undone: list[HeldGroup] = field(default_factory=list)
    # Going to a version that was itself reverted brings its changes back.
    reinstated: list[HeldGroup] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)


def reversal(db: Connection, case: CaseRow, target: int | None) -> Reversal:
    if target is None:
        return Reversal()
    now, then = (
        versions.lineage(db, case.id, version) for version in (case.accepted_version, target)
    )
    closed = groups.in_states(db, case.id, ("promoted", "needs_attention", "rejected")).values()
    return Reversal(
        undone=[g for g in closed if g.state == "promoted" and g.promoted_in not in then],
        reinstated=[g for g in closed if g.state != "promoted" and g.promoted_in in then],
        authors=[author for version in then.keys() - now.keys() for author in then[version]],
    )
