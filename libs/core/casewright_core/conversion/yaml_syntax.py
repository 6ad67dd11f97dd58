"""YAML bytes to fields. Built from the parser's events, so every scalar stays as written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import Any

import yaml

from casewright_core.conversion.fields import Fields
from casewright_core.conversion.uploads import ascii_view, unreadable
from casewright_core.limits import MAX_FILE_BYTES, MAX_NESTING
from casewright_core.refusal import Refusal

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
# What a value counts for beyond its characters, so that many empty ones are a bomb too.
_VALUE_SIZE = 16


class _Mapping(Fields):
    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}

    def line(self, key: str) -> int:
        return self.lines.get(key) or min(self.lines.values(), default=1)

    def put(self, key: str, value: Any, line: int) -> None:
        first = self.lines.get(key)
        self[key], self.lines[key] = value, line
        if first:
            raise self.fault(key, f"was already given at line {first}; merge the two")


@dataclass(slots=True)
class _Node:
    value: Any
    line: int
    anchor: str | None
    # With aliases written out.
    size: int = _VALUE_SIZE
    depth: int = 0
    # A scalar as written, which is what a key is even when it spells null.
    written: str | None = None
    # In a mapping still open: the key that awaits its value.
    key: "_Node | None" = None


@dataclass(slots=True)
class _Tree:
    # How much more the aliases may stand for.
    allowance: int
    entries: list[Fields] = field(default_factory=list)
    anchors: dict[str, _Node] = field(default_factory=dict)
    open: list[_Node] = field(default_factory=list)

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            size = _VALUE_SIZE + len(event.value)
            self._close(_Node(value, line, event.anchor, size, 0, event.value))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self.open.pop())
        elif isinstance(event, yaml.CollectionStartEvent):
            if not self.open and self.entries:
                cause = f"A second YAML document starts at line {line}; give each its own file."
                raise unreadable(cause, line)
            empty = _Mapping() if isinstance(event, yaml.MappingStartEvent) else []
            self._check_depth(1, line)
            self.open.append(_Node(empty, line, event.anchor, depth=1))
        elif isinstance(event, yaml.AliasEvent):
            self._close(self._repeat(event.anchor or "", line))

    def _repeat(self, anchor: str, line: int) -> _Node:
        node = self.anchors.get(anchor)
        if node is None:
            cause = f"The alias *{anchor[:80]} at line {line} names nothing complete before it."
            raise unreadable(cause, line)
        self.allowance -= node.size
        if self.allowance < 0:
            cause = f"The YAML aliases up to line {line} expand to far more than the file holds."
            raise Refusal("too-large", cause, "Write the repeated parts out.", line=line)
        self._check_depth(node.depth, line)
        return _Node(node.value, line, None, node.size, node.depth, node.written)

    def _check_depth(self, more: int, line: int) -> None:
        if len(self.open) + more > MAX_NESTING:
            raise _too_deep(line)

    def _close(self, node: _Node) -> None:
        if isinstance(node.value, _Mapping) and "<<" in node.value:
            _merge(node.value)
        if node.anchor:
            self.anchors[node.anchor] = node
        if not self.open:
            return
        holder = self.open[-1]
        holder.size += node.size
        holder.depth = max(holder.depth, node.depth + 1)
        if isinstance(holder.value, list):
            holder.value.append(node.value)
        elif holder.key is None:
            holder.key = node
        else:
            key, holder.key = holder.key, None
            if key.written is None:
                cause = f"The key at line {key.line} is not text; quote text that has braces."
                raise unreadable(cause, key.line)
            mapping = holder.value
            if len(self.open) == 1:
                self.entries.append(mapping := _Mapping())
            mapping.put(key.written, node.value, key.line)


def _too_deep(line: int) -> Refusal:
    cause = f"The YAML is nested more than {MAX_NESTING} deep at line {line}."
    return Refusal("too-large", cause, line=line)


def _merge(mapping: _Mapping) -> None:
    for merged in mapping.sections("<<"):
        for key in merged:
            if key not in mapping:
                mapping.put(key, merged[key], merged.line(key))
    del mapping["<<"]


def parse_yaml(content: bytes) -> list[Fields]:
    """The top-level entries, if any. Each is a mapping of one key, since keys may repeat there."""
    tree = _Tree(allowance=min(MAX_FILE_BYTES, 2**20 + 10 * len(content)))
    try:
        for event in yaml.parse(content, yaml.CBaseLoader):
            tree.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # The scanner reads ahead, and may meet its own limit before any event shows ours.
        if "nesting depth" in (error.problem or ""):
            raise _too_deep(line) from None
        problem = ", ".join(filter(None, (error.context, error.problem)))
        # Quoted, since the usual culprits are a tab or a no-break space that nobody can see.
        quoted = b"".join(islice(BytesIO(ascii_view(content)), line - 1, line))[:60].rstrip()
        shown = repr(quoted.decode(errors="replace"))
        cause = f"The file is not XML, JSON or well-formed YAML: {problem}, line {line}: {shown}."
        raise unreadable(cause, line) from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        cause = f"Line {line} is not plain UTF-8 or UTF-16 text: {error.reason}."
        raise unreadable(cause, line, "Upload a case file, saved as UTF-8.") from None
    return tree.entries


def most_entries(content: bytes) -> int:
    """How many top-level entries there may be, judged from where one can start."""
    root: Any = None
    with suppress(yaml.YAMLError):
        # It follows the starts of the stream and of the document.
        root = next(islice(yaml.parse(content, yaml.CBaseLoader), 2, None), None)
    if not isinstance(root, yaml.MappingStartEvent):
        return 0
    scanned = ascii_view(content)
    if root.flow_style:
        return 1 + scanned.count(b",")
    indent = root.end_mark.column if root.end_mark else 0
    return 1 + sum(1 for _ in re.finditer(rb"[\r\n] {%d}[^\s#]" % indent, scanned))


def top_keys(content: bytes) -> Iterator[str | None]:
    """The keys of a file that is a mapping, building nothing. A fault is left for parsing."""
    depth, is_key = 0, True
    with suppress(yaml.YAMLError):
        for event in islice(yaml.parse(content, yaml.CBaseLoader), 3, None):
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            else:
                if depth == 0:
                    if is_key:
                        yield getattr(event, "value", None)
                    is_key = not is_key
                depth += isinstance(event, yaml.CollectionStartEvent)
            if not 0 <= depth < MAX_NESTING:
                return
