"""The faults that a file came with. Its reader finds them and words their messages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Flaw
from casewright_core.checks.check import Check
from casewright_core.checks.fault import Fault
from casewright_core.checks.words import key_of

# By the id of each record that a flaw stands on, or "" for none: the flaws, with their keys.
FlawIndex = dict[str, list[tuple[str, Flaw]]]


class UnresolvedReference(Check):
    id = "unresolved-reference"
    severity = "problem"
    summary = "A relationship names something absent."


class UnknownValue(Check):
    id = "unknown-value"
    severity = "problem"
    summary = "A value that bears on status is not understood."


class DuplicateLink(Check):
    id = "duplicate-link"
    severity = "advisory"
    summary = "The file states a relationship more than once."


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


def flaw_faults(
    argument: Argument, index: FlawIndex, ids: Iterable[str], checks: Mapping[str, Check]
) -> Iterator[Fault]:
    """The flaws that concern any of `ids` and still stand."""
    for key, flaw in dict(entry for id in ids for entry in index.get(id, ())).items():
        if all(map(argument.record, flaw.subjects)):
            members = _element_ends(argument, flaw.subjects)
            yield Fault(flaw.check, key, checks[flaw.check].severity, members, flaw.message)


def _element_ends(argument: Argument, subjects: tuple[str, ...]) -> tuple[str, ...]:
    ids = list(subjects)
    for id in ids:
        if link := argument.links.get(id):
            ids += (link.parent, link.child)
    return tuple(id for id in dict.fromkeys(ids) if id in argument.elements)
