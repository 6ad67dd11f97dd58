"""Everything that the checks look at."""

from dataclasses import dataclass

from casewright_core.argument.graph import Argument
from casewright_core.drafts.ledger import Ledger


@dataclass(frozen=True, slots=True)
class CheckInputs:
    """For the accepted view, `argument` is `accepted` and the ledger is empty."""

    argument: Argument
    accepted: Argument
    ledger: Ledger

    @property
    def has_draft(self) -> bool:
        return self.argument is not self.accepted or bool(self.ledger.involved)
