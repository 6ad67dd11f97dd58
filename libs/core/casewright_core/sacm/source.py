"""Edits to a tree that are written back by splicing, so untouched text stays as it was.

Serialising the tree instead would respell tags, quotes, references and CDATA all over the file,
and people read the diff when they approve.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from lxml import etree

from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.layout import Layout
from casewright_core.sacm.markup import escape_attribute, escape_text
from casewright_core.sacm.parsing import Node, encoding_of
from casewright_core.sacm.vocabulary import local

_TAG_NAME = re.compile(r"<([^\s/>]+)")
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)(["'])(.*?)\4""", re.DOTALL)
_COMMENT_OR_CDATA = re.compile(r"(<!--.*?-->|<\?.*?\?>)|<!\[CDATA\[.*?\]\]>", re.DOTALL)
_COMMENT_ON_THIS_LINE = re.compile(r"[ \t]*(<!--(?:(?!-->).)*-->)(?=[ \t]*[\r\n])")
_SPACE = " \t\r\n"


class SourceText:
    """Every change to the tree goes through here."""

    def __init__(self, content: bytes, addresses: NodeAddresses) -> None:
        root, self._id_of = addresses.root, addresses.id_of
        self._encoding = encoding_of(content)
        self._layout = Layout(content.decode(self._encoding), root)
        self._root = root
        self._prefixes = {uri: prefix for prefix, uri in root.nsmap.items()}
        # The children that each changed node, and each ancestor of one, had in the file.
        self._filed: dict[Node, list[Node]] = {}
        self._attributes: dict[Node, dict[str, str | None]] = {}
        self._texts: dict[Node, str] = {}
        self._renamed: set[Node] = set()
        self._moved: set[Node] = set()
        self.added: set[Node] = set()
        self.removed: set[Node] = set()
        # The nodes whose id was set, new ones too, each with the id that it had.
        self.reidentified: dict[Node, str | None] = {}
        self.has_paths = "/@" in self._layout.text
        # What new tags start with, for the rare file that qualifies them.
        self.tag_prefix = ""

    def qualified(self, namespace: str, name: str, usual_prefix: str) -> str:
        """`prefix:name`, declaring the namespace on the root if the file has not."""
        if namespace not in self._prefixes:
            while usual_prefix in self._prefixes.values():
                usual_prefix += "_"
            self._prefixes[namespace] = usual_prefix
            self._touch(self._root)
            self._attributes.setdefault(self._root, {})[f"xmlns:{usual_prefix}"] = namespace
        prefix = self._prefixes[namespace]
        return f"{prefix}:{name}" if prefix else name

    def set(self, node: Node, attribute: str, value: str | None) -> None:
        """Sets an attribute, or with None removes it."""
        if node.get(attribute) == value:
            return
        if attribute.startswith("{") and value is not None:
            self._spelling(attribute)
        if local(attribute) in ("id", "gid"):
            self.reidentified.setdefault(node, self._id_of(node))
        if node not in self.added:
            self._touch(node)
            self._attributes.setdefault(node, {})[attribute] = value
        if value is None:
            del node.attrib[attribute]
        else:
            node.set(attribute, value)

    def set_text(self, node: Node, text: str) -> None:
        self._touch(node)
        self._texts[node] = node.text = text
        for child in node[:]:
            self.remove(child)

    def rename(self, node: Node, tag: str) -> None:
        self._touch(node)
        self._renamed.add(node)
        node.tag = tag

    def add(self, parent: Node, tag: str, before: Node | None = None) -> Node:
        """A new child, last unless it is to go before another."""
        self._touch(parent)
        node = etree.SubElement(parent, tag)
        self.added.add(node)
        if before is not None:
            before.addprevious(node)
        return node

    def remove(self, node: Node) -> None:
        parent = node.getparent()
        if parent is not None and node not in self.removed:
            self._touch(parent)
            self.removed.update(node.iter())
            parent.remove(node)

    def move_into(self, node: Node, parent: Node) -> None:
        self._lift(node)
        self._touch(parent)
        parent.append(node)

    def arrange(self, current: Sequence[Node], wanted: Sequence[Node]) -> None:
        """Reorders some siblings, moving as few as it can."""
        if current == wanted:
            return
        blocks = SequenceMatcher(None, current, wanted, autojunk=False).get_matching_blocks()
        staying = {node for _, at, size in blocks for node in wanted[at : at + size]}
        first = blocks[0].b
        for at, node in enumerate(wanted):
            if node not in staying:
                self._lift(node)
                if at < first:
                    wanted[first].addprevious(node)
                else:
                    wanted[at - 1].addnext(node)

    def content(self) -> bytes:
        text = self._layout.text
        start, _, _, end = self._layout.spans[self._root]
        pieces = [text[:start]]
        self._write(self._root, self._layout.lead(self._root), pieces)
        pieces.append(text[end:])
        return "".join(pieces).encode(self._encoding, "xmlcharrefreplace")

    def _lift(self, node: Node) -> None:
        self._touch(node.getparent())
        self._moved.add(node)

    def _touch(self, node: Node | None) -> None:
        """Comes before any change to a node or its children, while they can still be measured."""
        untouched = []
        while node is not None and node not in self._filed and node not in self.added:
            untouched.append(node)
            node = node.getparent()
        for each in reversed(untouched):
            self._filed[each] = self._layout.children(each)

    def _spelling(self, attribute: str) -> str:
        if not attribute.startswith("{"):
            return attribute
        namespace, _, name = attribute[1:].partition("}")
        return self.qualified(namespace, name, "xmi" if "XMI" in namespace else "xsi")

    def _spelled(self, attribute: str, value: str) -> str:
        quote = self._layout.quote
        return f" {self._spelling(attribute)}={quote}{escape_attribute(value, quote)}{quote}"

    def _write(self, node: Node, lead: str, pieces: list[str]) -> None:
        """Recurses over the nesting of the XML, which the parser limits."""
        span = self._layout.spans.get(node)
        if span is None:
            self._write_new(node, lead, pieces)
        elif node in self._filed:
            self._write_changed(node, lead, pieces)
        else:
            pieces.append(self._layout.text[span[0] : span[3]])

    def _write_new(self, node: Node, lead: str, pieces: list[str]) -> None:
        layout, tag = self._layout, self.tag_prefix + local(node.tag)
        pieces.append(f"<{tag}{''.join([self._spelled(*item) for item in node.items()])}")
        if not len(node) and not node.text:
            pieces.append(layout.empty_tag_end)
            return
        if node.text or (layout.compact_descriptions and tag in ("description", "note")):
            lead = ""
        inner = lead and lead + layout.indent
        pieces.append(">" + self._escaped(node.text or ""))
        for child in node:
            pieces.append(inner)
            self._write(child, inner, pieces)
        pieces.append(f"{lead}</{tag}>")

    def _write_changed(self, node: Node, lead: str, pieces: list[str]) -> None:
        text = self._layout.text
        start, tag_end, close, end = self._layout.spans[node]
        name, opening, closing = self._start_tag(node, text[start:tag_end])
        inside: list[str] = []
        if node in self._texts:
            old = text[tag_end:close]
            inside.append(self._escaped(self._texts[node]))
            inside.extend(found[1] or "" for found in _COMMENT_OR_CDATA.finditer(old))
        else:
            self._write_children(node, lead, inside)
        was_empty = close == end
        is_empty = not any(piece.strip(_SPACE) for piece in inside)
        if is_empty and (was_empty or self._filed[node]):
            pieces.append(opening + (closing if was_empty else self._layout.empty_tag_end))
        else:
            end_tag = f"</{name}>" if was_empty or node in self._renamed else text[close:end]
            pieces.extend((opening, ">" if was_empty else closing, *inside, end_tag))

    def _write_children(self, node: Node, lead: str, pieces: list[str]) -> None:
        layout, text, filed = self._layout, self._layout.text, self._filed[node]
        _, at, close, _ = layout.spans[node]
        inner = layout.lead(filed[-1]) if filed else lead and lead + layout.indent
        pending = iter(filed)

        def skip_to(child: Node | None, at: int) -> int:
            """Passes over children that have left. Comments before them stay."""
            for other in pending:
                if other is child:
                    break
                start, _, _, end = layout.spans[other]
                remark = _COMMENT_ON_THIS_LINE.match(text, end, close)
                pieces.append(text[at:start] if remark else text[at:start].rstrip(_SPACE))
                at = remark.start(1) if remark else end
            return at

        for child in node.iterchildren(etree.Element):
            if child in layout.spans and child not in self._moved:
                at = skip_to(child, at)
                start, _, _, end = layout.spans[child]
                pieces.append(text[at:start])
                self._write(child, layout.lead(child) if child in self._filed else "", pieces)
                at = end
            else:
                if remark := _COMMENT_ON_THIS_LINE.match(text, at, close):
                    pieces.append(remark[0])
                    at = remark.end()
                pieces.append(inner)
                self._write(child, inner, pieces)
        rest = text[skip_to(None, at) : close]
        pieces.append(rest or (lead if pieces and not filed else ""))

    def _start_tag(self, node: Node, tag: str) -> tuple[str, str, str]:
        """The tag's name, the tag up to its last attribute, and the rest of it."""
        opened = _TAG_NAME.match(tag)
        assert opened
        name, at = opened[1], opened.end()
        if node in self._renamed:
            name = name[: name.rfind(":") + 1] + local(node.tag)
        changes = dict(self._attributes.get(node, {}))
        pieces = ["<", name]
        while found := _ATTRIBUTE.match(tag, at):
            space, spelling, equals, quote, _ = found.groups()
            prefix, _, bare = spelling.rpartition(":")
            attribute = f"{{{node.nsmap.get(prefix)}}}{bare}" if prefix else bare
            if attribute not in changes:
                pieces.append(found[0])
            elif (value := changes.pop(attribute)) is not None:
                pieces.append(f"{space}{spelling}{equals}{quote}{escape_attribute(value, quote)}")
                pieces.append(quote)
            at = found.end()
        pieces += [self._spelled(key, value) for key, value in changes.items() if value is not None]
        return name, "".join(pieces), tag[at:]

    def _escaped(self, text: str) -> str:
        return escape_text(text).replace("\n", self._layout.newline)
