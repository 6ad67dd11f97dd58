"""What a rule returns and a snapshot keeps. It becomes a `Finding` only when somebody reads it."""

from msgspec import Struct

from casewright_core.checks.finding import Severity


class Fault(Struct, frozen=True, gc=False, array_like=True):
    """Holds no names, groups or sentences, so that a change to those leaves it standing."""

    check: str
    # Tells this fault from the others of its check: the id of an element or link, or a set's key.
    subject: str
    severity: Severity
    members: tuple[str, ...]
    # What the message needs and the argument cannot tell, such as the word at fault.
    detail: str = ""

    @property
    def id(self) -> str:
        return f"{self.check}.{self.subject}"
