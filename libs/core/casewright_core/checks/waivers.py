"""Whether a waiver speaks of a finding as it stands in some view."""

import msgspec
from pydantic import BaseModel

from casewright_core.argument.graph import Argument
from casewright_core.checks.finding import Finding, Severity, Waiver
from casewright_core.digests import digest


class Waived(BaseModel):
    """A finding as it was when somebody waived it."""

    finding_id: str
    check: str
    severity: Severity
    message: str
    elements: list[str]
    # The elements, what defeats them, and those they take their statements from.
    watched: list[str]
    fingerprint: str

    @classmethod
    def of(cls, finding: Finding, argument: Argument) -> "Waived":
        watched = argument.with_cited([*finding.elements, *_defeaters(finding, argument)])
        return cls(
            **finding.model_dump(include={"check", "severity", "message", "elements"}),
            finding_id=finding.id,
            watched=watched,
            fingerprint=_fingerprint(argument, watched),
        )

    def covers(self, finding: Finding | None, argument: Argument) -> bool:
        """Not once it has grown or worsened, nor in a view that words its elements otherwise."""
        return (
            finding is not None
            and set(finding.elements) <= set(self.elements)
            and set(_defeaters(finding, argument)) <= set(self.watched)
            and self.severity in ("problem", finding.severity)
            and self.fingerprint == _fingerprint(argument, self.watched)
        )


class HeldWaiver(BaseModel):
    waiver: Waiver
    waived: Waived


def _defeaters(finding: Finding, argument: Argument) -> list[str]:
    """To waive one upheld challenge says nothing about the next, although the finding is one."""
    if finding.check != "rests-on-defeated":
        return []
    subject = finding.id.partition(".")[2]
    return [link.child for link in argument.links_below(subject) if link.state == "upheld"]


def _fingerprint(argument: Argument, ids: list[str]) -> str:
    return digest(msgspec.json.encode([argument.record(id) for id in ids]))
