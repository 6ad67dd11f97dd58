"""What an operation asks about a case's files, and the answers that a server gives.

The core reads no files. So a new batch is applied with the answers that there are so far, and if it
asked anything else, it is applied again once that is answered. Each step then keeps its answer.
"""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel, ConfigDict

from casewright_core.evidence.outcome import Outcome


class Inquiry(BaseModel):
    model_config = ConfigDict(frozen=True)

    digest: str
    criterion: str
    # The digests of two lists of tests: those that are expected, and those that the caller saw run.
    expected: str = ""
    reported: str = ""
    # Whether the caller says that it passed.
    is_said_to_pass: bool = False


class Reply(BaseModel):
    # None unless the case has the file, and there is something to judge in it.
    outcome: Outcome | None = None
    # The list of tests that was expected, and the one that is from now on.
    expected: str = ""
    tests: str = ""
    # How many expected tests a passing report lacks, and the first of them.
    lost: int = 0
    lost_names: str = ""


@dataclass
class Replies:
    now: datetime
    known: dict[Inquiry, Reply]
    unanswered: list[Inquiry] = field(default_factory=list)

    def to(self, inquiry: Inquiry) -> Reply:
        if inquiry not in self.known:
            self.unanswered.append(inquiry)
        return self.known.get(inquiry) or Reply()
