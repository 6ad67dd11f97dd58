"""Where each node lies in a file's text, and how that text is laid out."""

import re

from lxml import etree

from casewright_core.sacm.parsing import Node

# Where a node's start tag begins and ends, and where its end tag begins and ends.
Span = tuple[int, int, int, int]

_MARKUP = re.compile(
    r"""<(?:!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>|(/[^>]*+>)|((?:[^>"']++|"[^"]*+"|'[^']*+')*+>))""",
    re.DOTALL,
)
_END_TAG, _START_TAG = 1, 2
_LINE_END = re.compile(r"\r\n|\n|\r")
_QUOTE = re.compile(r"""=\s*(["'])""")
_COMPACT = re.compile(r"<description[^<>]*><content>")
_DEEPEST_INDENT = 1024


class Layout:
    """Measures text that is known to be well-formed, against its tree before any edit."""

    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.spans: dict[Node, Span] = {}
        nodes = root.iter(etree.Element)
        opened: list[tuple[Node, int, int]] = []
        for found in _MARKUP.finditer(text):
            start, end = found.span()
            if found.lastindex == _END_TAG:
                node, node_start, tag_end = opened.pop()
                self.spans[node] = node_start, tag_end, start, end
            elif found.lastindex == _START_TAG:
                if text[end - 2] == "/":
                    self.spans[next(nodes)] = start, end, end, end
                else:
                    opened.append((next(nodes), start, end))
        line_end = _LINE_END.search(text, self.spans[root][1]) or _LINE_END.search(text)
        self.newline = line_end[0] if line_end else "\n"
        quote = _QUOTE.search(text, self.spans[root][0])
        self.quote = quote[1] if quote else '"'
        self.empty_tag_end = " />" if 2 * text.count(" />") > text.count("/>") else "/>"
        self.compact_descriptions = bool(_COMPACT.search(text))
        first = next(root.iterchildren(etree.Element), None)
        self.indent = "  " if first is None else self.lead(first).removeprefix(self.newline)

    def lead(self, node: Node) -> str:
        """The line end and indentation before a node, or nothing when it shares its line."""
        start = self.spans[node][0]
        before = self.text[max(0, start - _DEEPEST_INDENT) : start]
        bare = before.rstrip(" \t")
        if node.getparent() is None or bare.endswith(("\n", "\r")):
            return self.newline + before[len(bare) :]
        return ""
