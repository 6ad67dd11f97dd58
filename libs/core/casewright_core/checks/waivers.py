"""Whether a waiver speaks of a finding as it stands in some view."""

from collections.abc import Iterator

from msgspec.structs import astuple, replace
from pydantic import BaseModel

from casewright_core.anchor import Anchor
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Evidence, Link, Record
from casewright_core.checks.finding import Finding, Severity, Waiver
from casewright_core.checks.registry import CHECKS
from casewright_core.evidence.results import grounds_of


class Waived(BaseModel):
    """A finding as it was when somebody waived it."""

    finding_id: str
    check: str
    severity: Severity
    message: str
    elements: list[str]
    # The elements, what defeats them, and those they take their statements from.
    watched: list[str]
    # The digest of the anchor to those records.
    fingerprint: str
    # False in the waivers of release 0.1.0, which read no evidence record from an artifact.
    saw_artifacts: bool = False

    @classmethod
    def of(cls, finding: Finding, argument: Argument) -> "Waived":
        watched = argument.with_cited([*finding.elements, *_also_watched(finding, argument)])
        return cls(
            **finding.model_dump(include={"check", "severity", "message", "elements"}),
            finding_id=finding.id,
            watched=watched,
            fingerprint=Anchor.to([_wording(argument.record(id)) for id in watched]).digest,
            saw_artifacts=True,
        )

    def covers(self, finding: Finding | None, argument: Argument) -> bool:
        """Not once it has grown or worsened, nor in a view that words its elements otherwise."""
        return (
            finding is not None
            and set(finding.elements) <= set(self.elements)
            and set(_also_watched(finding, argument)) <= set(self.watched)
            and self.severity in ("problem", finding.severity)
            and any(map(Anchor(self.fingerprint).holds, self._readings(argument)))
        )

    def _readings(self, argument: Argument) -> Iterator[list[object]]:
        """The watched records, in each form in which the waiver's author may have seen them."""
        records = [argument.record(id) for id in self.watched]
        yield list(map(_wording, records))
        if not self.saw_artifacts:
            yield [_wording(_without_artifacts(argument, record)) for record in records]


class HeldWaiver(BaseModel):
    waiver: Waiver
    waived: Waived


def _wording(record: Record | None) -> object:
    """Fingerprints are stored, so fields that came after release 0.1.0 stay out of them."""
    if isinstance(record, Element):
        own = astuple(record)[: record.__struct_fields__.index("evidence")]
        return *own, record.evidence and grounds_of(record.evidence)
    if isinstance(record, Link):
        return astuple(record)[: record.__struct_fields__.index("notation")]
    return record


def _also_watched(finding: Finding, argument: Argument) -> list[str]:
    return CHECKS[finding.check].also_watched(argument, finding.id.partition(".")[2])


def _without_artifacts(argument: Argument, record: Record | None) -> Record | None:
    if not (isinstance(record, Element) and record.evidence and record.id in argument.artifacts):
        return record
    values = zip(astuple(record.evidence), astuple(argument.artifacts[record.id]), strict=True)
    own = Evidence(*("" if value == cited else value for value, cited in values))
    return replace(record, evidence=None if own == Evidence() else own)
