"""Statements that a file assembles from its terminology."""

from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.parsing import Node


class Expressions:
    """Spells out terms and expressions, each once."""

    def __init__(self, addresses: NodeAddresses, *, templates: bool) -> None:
        self._addresses = addresses
        # Whether every expression has the same template for a value, and its words in terms.
        self._templates = templates
        self._spelled: dict[Node, str] = {}
        # Expressions can nest like entities do, and blow up the same way.
        self._allowance = MAX_FILE_BYTES // 2

    def of(self, string: Node) -> str:
        """The words of the expression that a language string holds or points at."""
        inner = string.find("{*}expression")
        if inner is not None and inner.get("value") is not None:
            return self._spell(inner)
        return " ".join(map(self._spell, self._referred(string, "expression")))

    def _referred(self, node: Node, feature: str) -> list[Node]:
        found = map(self._addresses.resolve, self._addresses.references(node, feature))
        return [part for part in found if part is not None]

    def _spell(self, start: Node) -> str:
        pending: list[tuple[Node, list[Node] | None]] = [(start, None)]
        while pending:
            node, parts = pending.pop()
            if parts is not None:
                self._spelled[node] = self._join(node, [self._spelled[part] for part in parts])
            elif node not in self._spelled:
                # An expression that contains itself finds this and ends there.
                self._spelled[node] = ""
                parts = self._referred(node, "element")
                pending.append((node, parts))
                pending.extend((part, None) for part in parts)
        return self._spelled[start]

    def _join(self, node: Node, words: list[str]) -> str:
        value = node.get("value", "").strip()
        self._allowance -= len(value) + sum(map(len, words))
        if self._allowance < 0:
            cause = f"The expression at line {node.sourceline} expands to more than a file holds."
            raise Refusal("too-large", cause, line=node.sourceline)
        if words and (self._templates or not value):
            return " ".join(filter(None, words))
        known = set(words)
        first, *rest = value.split("{")
        pieces = (piece.partition("}") for piece in rest)
        return first + "".join(
            word + tail if closed and word in known else f"{{{word}{closed}{tail}"
            for word, closed, tail in pieces
        )
