"""What the checks of the guidelines have in common."""

from abc import ABC, abstractmethod
from typing import ClassVar

from casewright_core.argument.records import Element, Role
from casewright_core.checks.check import Check, RuleContext
from casewright_core.checks.sccg.prose import Prose
from casewright_core.checks.words import is_filler, words_of

ARGUING: tuple[Role, ...] = ("goal", "strategy", "justification", "assumption")
EVERY_BOX: tuple[Role, ...] = (*ARGUING, "context", "solution")


class GuidelineCheck(Check):
    """The check `sccg-cl-1` stands for the guideline CL.1.

    None applies to a citation, which is judged where it is defined, or to a pattern, which is
    judged when it is instantiated.
    """

    roles: ClassVar[tuple[Role, ...]] = ("goal",)
    originals_only: ClassVar[bool] = True

    @property
    def guideline(self) -> str:
        return self.id.removeprefix("sccg-").upper().replace("-", ".")


class Statement(Prose):
    """An element's statement, with the element and its surroundings."""

    __slots__ = ("_reference", "context", "element")

    def __init__(self, context: RuleContext, element: Element, text: str, words: list[str]) -> None:
        Prose.__init__(self, text, words)
        self.context, self.element = context, element
        self._reference: Prose | None = None

    @property
    def reference(self) -> Prose:
        """Every field in which a solution may say where its evidence is."""
        if self._reference is None:
            solution = self.element
            title = "" if is_filler(solution.name) else solution.name
            location = solution.evidence.location if solution.evidence else ""
            text = f"{self.text} {title} {solution.description} {location}"
            has_more = title or solution.description or location
            self._reference = Prose(text, words_of(text) if has_more else self.words)
        return self._reference


class WordingCheck(GuidelineCheck, ABC):
    """It is asked only about English statements."""

    # If it has any, it is asked only about a statement with one of these words.
    cues: ClassVar[frozenset[str]] = frozenset()

    @abstractmethod
    def rule(self, prose: Statement) -> str | bool:
        """The `{detail}` of the message, or True if that needs none. Nothing if all is well."""
