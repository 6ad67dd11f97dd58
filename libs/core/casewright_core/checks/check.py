"""What a check declares about itself.

A check is one class, named once in `registry.py`. The class that it extends is its reach: what its
rule may look at, and so which changes make the runner ask it again.

| Base class     | Its rule looks at                             |
|----------------|-----------------------------------------------|
| `WordingCheck` | One English statement (`sccg/guideline.py`)   |
| `ElementCheck` | One element, its links and what they lead to  |
| `LinkCheck`    | One link and its ends                         |
| `SetCheck`     | All the elements that share a key             |
| `GraphCheck`   | Anything. It works out what a change affects  |
| `Check`        | Nothing: the file's reader finds these faults |
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, get_args

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.records import Element, Link, Role, Term
from casewright_core.checks.claims import Claim
from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Severity
from casewright_core.checks.inputs import CheckInputs

_MOST_NAMED = 5


@dataclass(slots=True)
class RuleContext:
    """One argument as the rules see it during one run."""

    inputs: CheckInputs
    argument: Argument
    # The elements that have context in scope.
    scoped: Container[str]
    # These two are complete only once every element has been read. An element's rule is asked
    # earlier than that, so it must not use them.
    claims: Mapping[str, Claim]
    sets: Index
    # Answers that a rule would otherwise work out for many elements, by check and id.
    remembered: dict[tuple[str, str], bool] = field(default_factory=dict)


class BatchChange(NamedTuple):
    """What a batch did, for a `GraphCheck`."""

    before: RuleContext
    after: RuleContext
    # The elements and links that it changed or came next to.
    elements: set[str]
    links: set[str]
    # The elements whose own fields it changed.
    rewritten: list[str]
    # Given an element and a check's id: the earlier faults that it shared with other elements.
    earlier_faults: Callable[[str, str], Iterator[Fault]]


class Check:
    id: ClassVar[str]
    # The usual one. Some checks soften it for a milder form of their fault.
    severity: ClassVar[Severity] = "advisory"
    summary: ClassVar[str]
    # Says what to do. `{who}` names the fault's members, and `{detail}` is its detail.
    message: ClassVar[str] = "{detail}"
    # Whether changes that are each sound can bring it about together. A group that comes to have
    # a hand in such a finding is told of it, even if it is only an advisory.
    between_groups: ClassVar[bool] = False
    # Whether a fault's subject changes with its wording or first member, while the fault stays
    # what it was. It is then recognised by its members.
    known_by_members: ClassVar[bool] = False
    # Whether a direct edit or a revised file, where no other proposal is in play, softens it.
    advisory_outside_draft: ClassVar[bool] = False

    @property
    def guideline(self) -> str | None:
        """The id of the SCCG guideline that it stands for."""
        return None

    def fault(self, element: str, detail: str = "") -> Fault:
        """A fault that concerns one element alone."""
        return Fault(self.id, element, self.severity, (element,), detail)

    def explain(self, argument: Argument, fault: Fault) -> str:
        return self.message.format(who=names(argument, fault.members), detail=fault.detail)

    def elements_of(self, argument: Argument, fault: Fault) -> list[str]:
        """The fault's members, in the order that its finding lists them."""
        return list(fault.members)

    def also_watched(self, argument: Argument, subject: str) -> list[str]:
        """What a waiver of the finding is bound to, besides the finding's elements."""
        return []

    def also_affected(self, before: Argument, after: Argument, links: set[str]) -> Iterable[str]:
        """For a rule that looks past an element's neighbours: whom else these links concern."""
        return ()


class ElementCheck(Check, ABC):
    roles: ClassVar[tuple[Role, ...]] = get_args(Role)
    # Whether it compares the draft with accepted, and so has nothing to say without one.
    draft_only: ClassVar[bool] = False
    # Whether it leaves out citations and patterns.
    originals_only: ClassVar[bool] = False

    @abstractmethod
    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        """`statement` is empty if the element's box shows only a label or filler."""


class LinkCheck(Check, ABC):
    @abstractmethod
    def rule(self, argument: Argument, link: Link) -> Fault | None: ...


class SetCheck(Check, ABC):
    # Begins each of its keys. One character, which no other check has.
    prefix: ClassVar[str]
    # Nearly every set has one member, and most checks need not be asked about those.
    fewest_members: ClassVar[int] = 2

    def keys(self, argument: Argument, element: Element, claim: Claim | None) -> Sequence[str]:
        """The sets that the element joins."""
        return ()

    def term_keys(self, term: Term) -> Sequence[str]:
        return ()

    def rule(self, context: RuleContext, key: str, members: tuple[str, ...]) -> Iterator[Fault]:
        """`key` comes without the prefix. Unless this is overridden, every set is a fault."""
        yield Fault(self.id, key, self.severity, members)


class GraphCheck(Check, ABC):
    @abstractmethod
    def everywhere(self, context: RuleContext, support: Index) -> Iterable[Fault]:
        """All its faults. `support` has the children that support each parent."""

    @abstractmethod
    def changed(self, change: BatchChange) -> tuple[Iterable[Fault], Iterable[Fault]]:
        """The faults that a batch may have changed, as they were and as they are."""


def names(argument: Argument, ids: Sequence[str]) -> str:
    names = [argument.label(id) for id in ids[:_MOST_NAMED]]
    if len(ids) > _MOST_NAMED:
        names.append(f"{len(ids) - _MOST_NAMED:,} more")
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
