"""Where each node lies in a file's text, and how that text is laid out."""

import re
from collections.abc import Iterable

from lxml import etree

from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import local

# Where a node's start tag begins and ends, and where its end tag begins and ends.
Span = tuple[int, int, int, int]

NO_TAG = r"!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>"
TAG_REST = r"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+>"""
_END_TAG, _START_TAG = 1, 2
_LINE_END = re.compile(r"\r\n|\n|\r")
_QUOTE = re.compile(r"""=\s*(["'])""")
_COMPACT = re.compile(r"<description[^<>]*><content>")
_DEEPEST_INDENT = 1024


class Layout:
    """Measures text that is known to be well-formed, against its tree before any edit.

    Only the root is measured at first, and then the children of the nodes that it is asked about.
    """

    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.spans: dict[Node, Span] = {}
        self._children: dict[Node, list[Node]] = {}
        self._measure([root], 0, len(text))
        line_end = _LINE_END.search(text, self.spans[root][1]) or _LINE_END.search(text)
        self.newline = line_end[0] if line_end else "\n"
        quote = _QUOTE.search(text, self.spans[root][0])
        self.quote = quote[1] if quote else '"'
        spaced = text.count(" />")
        self.empty_tag_end = " />" if spaced and 2 * spaced > text.count("/>") else "/>"
        self.compact_descriptions = "><content>" in text and bool(_COMPACT.search(text))
        first = self.children(root)[:1]
        self.indent = self.lead(first[0]).removeprefix(self.newline) if first else "  "

    def children(self, parent: Node) -> list[Node]:
        """Those that it has in the file. The first call must come before they change."""
        if parent not in self._children:
            self._children[parent] = list(parent.iterchildren(etree.Element))
            self._measure(self._children[parent], *self.spans[parent][1:3])
        return self._children[parent]

    def lead(self, node: Node) -> str:
        """The line end and indentation before a node, or nothing when it shares its line."""
        start = self.spans[node][0]
        before = self.text[max(0, start - _DEEPEST_INDENT) : start]
        bare = before.rstrip(" \t")
        if node.getparent() is None or bare.endswith(("\n", "\r")):
            return self.newline + before[len(bare) :]
        return ""

    def _measure(self, siblings: list[Node], begin: int, stop: int) -> None:
        """Looks only at tags of their names. Those that lie in no other such tag are theirs."""
        text, nodes = self.text, iter(siblings)
        opened: list[tuple[int, int]] = []
        for found in _tags_of(siblings).finditer(text, begin, stop) if siblings else ():
            start, end = found.span()
            if found.lastindex == _END_TAG:
                start_tag = opened.pop()
                if not opened:
                    self.spans[next(nodes)] = *start_tag, start, end
            elif found.lastindex == _START_TAG:
                if text[end - 2] != "/":
                    opened.append((start, end))
                elif not opened:
                    self.spans[next(nodes)] = start, end, end, end


def _tags_of(nodes: Iterable[Node]) -> re.Pattern[str]:
    tags = {str(node.tag) for node in nodes}
    prefix = r"(?:[^\s/>:]++:)?" if any(tag.startswith("{") for tag in tags) else ""
    name = rf"{prefix}(?:{'|'.join(sorted(re.escape(local(tag)) for tag in tags))})(?=[\s/>])"
    return re.compile(rf"<(?:{NO_TAG}|(/{name}[^>]*+>)|({name}{TAG_REST}))", re.DOTALL)
