"""Which accepted claims need another look, and why."""

from casewright_core.argument.expiry import is_expired
from casewright_core.impact.assessment import Consequences, assess, consequences
from casewright_core.impact.suspects import Raised, Reason, Suspect

__all__ = ["Consequences", "Raised", "Reason", "Suspect", "assess", "consequences", "is_expired"]
