"""Every id and name in a file, whatever has it. None may be given to anything new."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from lxml import etree

from casewright_core.sacm.parsing import Node


class NamesInUse:
    """Is shown each node once, by whoever reads it: a pass of its own would cost as much again."""

    def __init__(self, xmi_id: str) -> None:
        self._ids: list[str] = []
        self._gids: list[str] = []
        self.names: list[str] = []
        self._lists = {xmi_id: self._ids, "id": self._ids, "gid": self._gids, "name": self.names}

    def note(self, attributes: Iterable[tuple[str, str]]) -> None:
        lists = self._lists
        for key, value in attributes:
            if key in lists:
                lists[key].append(value)

    def note_below(self, node: Node) -> None:
        for each in node.iterdescendants(etree.Element) if len(node) else ():
            self.note(each.items())
            if each.tag == "name":
                self.names.append(each.get("content", ""))

    @cached_property
    def ids(self) -> set[str]:
        """Those that a reference can use."""
        return set(self._ids)

    @cached_property
    def gids(self) -> set[str]:
        return set(self._gids)

    def repeated(self) -> tuple[set[str], set[str]]:
        """The ids, and the gids, that occur more than once."""
        return repeats(self._ids, self.ids), repeats(self._gids, self.gids)


def repeats(words: list[str], distinct: set[str]) -> set[str]:
    counts = Counter(words if len(words) > len(distinct) else ())
    return {word for word, count in counts.items() if count > 1}
