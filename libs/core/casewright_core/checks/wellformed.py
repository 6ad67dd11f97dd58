"""What GSN allows of one element or one link, and the faults that the file came with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Flaw, Link, Role
from casewright_core.argument.resting import holder_of
from casewright_core.checks.citations import citation_faults
from casewright_core.checks.fault import Fault, fault_of
from casewright_core.checks.finding import Severity
from casewright_core.checks.registry import CHECKS
from casewright_core.checks.words import key_of

_SUPPORT: dict[Role, set[Role]] = {
    "goal": {"goal", "strategy", "solution", "module"},
    "strategy": {"goal", "module"},
    "module": {"module"},
}
_CONTEXT: dict[Role, set[Role]] = {
    "goal": {"context", "assumption", "justification", "module"},
    "strategy": {"context", "assumption", "justification", "module"},
    "module": {"module"},
}

# By the id of each record that a flaw stands on, or "" for none: the flaws, with their keys.
FlawIndex = dict[str, list[tuple[str, Flaw]]]


def is_supported(argument: Argument, id: str) -> bool:
    return any(argument.links[link].kind == "supported_by" for link in argument.below.get(id, ()))


def element_faults(argument: Argument, element: Element, statement: str) -> list[Fault]:
    id, faults = element.id, []
    if element.undeveloped:
        # In a pattern, the mark says that instantiating it will add more support.
        if not element.abstract and is_supported(argument, id):
            faults.append(fault_of(id, "undeveloped-with-support", "problem"))
    elif (
        element.role == "strategy"
        and not (element.abstract or element.citation or is_supported(argument, id))
        and any(argument.links_above(id, "supported_by"))
    ):
        faults.append(fault_of(id, "strategy-without-support", "problem"))
    # A module is known by its name, and a citation of something outside the file has no text here.
    if not (statement or element.role in ("module", "other") or element.citation):
        faults.append(fault_of(id, "empty-statement"))
    if element.cites:
        faults += citation_faults(argument, element)
    return faults


def link_fault(argument: Argument, link: Link) -> Fault | None:
    parent, child = argument.elements.get(link.parent), argument.elements.get(link.child)
    if child and link.kind == "challenged_by":
        if child.role in ("goal", "solution"):
            return None
        ends = tuple(dict.fromkeys((holder_of(argument, link.parent), child.id)))
        return Fault("illegal-link", link.id, "problem", ends)
    if parent is None or child is None:
        return None
    support = link.kind == "supported_by"
    if child.role in (_SUPPORT if support else _CONTEXT).get(parent.role, ()):
        return None
    if "other" in (parent.role, child.role):
        return None
    severity: Severity = "problem"
    if parent.role in ("goal", "strategy"):
        if not support and child.role == "goal" and child.citation:
            return None
        premise = child.role in ("assumption", "justification") and argument.dialect != "acme"
        if support and (premise or child.role == "solution"):
            severity = "advisory"
    return Fault("illegal-link", link.id, severity, tuple(dict.fromkeys((parent.id, child.id))))


def index_flaws(flaws: Iterable[Flaw]) -> FlawIndex:
    """Keys leave the message out: it may name a line, and lines move from version to version."""
    index: FlawIndex = defaultdict(list)
    seen: Counter[str] = Counter()
    for flaw in flaws:
        key = key_of(" ".join((flaw.check, *flaw.subjects)))
        seen[key] += 1
        for subject in flaw.subjects or ("",):
            index[subject].append((f"{key}-{seen[key]}", flaw))
    return dict(index)


def flaw_faults(argument: Argument, index: FlawIndex, ids: Iterable[str]) -> Iterator[Fault]:
    """The flaws that concern any of `ids` and still stand."""
    for key, flaw in dict(entry for id in ids for entry in index.get(id, ())).items():
        if all(map(argument.record, flaw.subjects)):
            members = _element_ends(argument, flaw.subjects)
            yield Fault(flaw.check, key, CHECKS[flaw.check].severity, members, flaw.message)


def _element_ends(argument: Argument, subjects: tuple[str, ...]) -> tuple[str, ...]:
    ids = list(subjects)
    for id in ids:
        if link := argument.links.get(id):
            ids += (link.parent, link.child)
    return tuple(id for id in dict.fromkeys(ids) if id in argument.elements)
