"""ReqIF: each object is a row, keyed by its identifier, and each attribute is a column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from casewright_core.conversion.tables.table import Table, tidy, too_many_rows
from casewright_core.conversion.uploads import unreadable
from casewright_core.limits import MAX_ROWS
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import local

_KEY = "Identifier"
_BLOCKS = frozenset({"br", "p", "div", "li", "tr", "pre", "dt", "dd", "h1", "h2", "h3", "h4", "h5"})
_AROUND = {"sup": ("^", ""), "td": ("", " | "), "th": ("", " | "), "del": ("[struck out: ", "]")}


def read_reqif(roots: Sequence[Node]) -> Table:
    """An archive may hold several files, which then give one table."""
    if stray := [root for root in roots if local(root.tag) != "REQ-IF"]:
        raise unreadable(f"The file is XML, but not ReqIF: it begins with <{local(stray[0].tag)}>.")
    objects = [node for root in roots for node in root.iter("{*}SPEC-OBJECT")]
    if len(objects) > MAX_ROWS:
        raise too_many_rows()
    named = {n.get("IDENTIFIER", ""): n for r in roots for n in r.iterfind(".//*[@IDENTIFIER]")}
    listed = (each for root in roots for each in root.iter("{*}SPEC-HIERARCHY"))
    place = {id: n for n, id in enumerate(dict.fromkeys(_ref(each, "OBJECT") for each in listed))}
    related = _relations(roots, named)
    table, spellings = Table(_KEY, [_KEY], unit="Line"), {_KEY.casefold(): f"{_KEY} (attribute)"}
    for node in sorted(objects, key=lambda n: place.get(n.get("IDENTIFIER", ""), len(place))):
        key, cells = tidy(node.get("IDENTIFIER", "")), dict[str, str]()
        for name, text in (*_values(node, named), *related.get(key, ())):
            if text:
                name = spellings.setdefault(name.casefold(), name)
                cells[name] = f"{cells[name]}\n{text}" if name in cells else text
        table.name_columns(cells)
        table.add(node.sourceline or 1, key, cells)
    return table


def _ref(node: Node, feature: str) -> str:
    return (node.findtext(f"{{*}}{feature}/*") or "").strip()


def _name(named: Mapping[str, Node], id: str) -> str:
    node = named.get(id)
    return " ".join((node.get("LONG-NAME", "") if node is not None else "").split()) or id


def _values(node: Node, named: Mapping[str, Node]) -> Iterator[tuple[str, str]]:
    kind = named.get(_ref(node, "TYPE"))
    defaults = () if kind is None else kind.iterfind("{*}SPEC-ATTRIBUTES/*/{*}DEFAULT-VALUE/*")
    values = (*defaults, *node.iterfind("{*}VALUES/*"))
    yield "Long name", tidy(node.get("LONG-NAME", ""))
    for id, value in {_ref(value, "DEFINITION"): value for value in values}.items():
        if (formatted := value.find("{*}THE-VALUE")) is not None:
            lines = (" ".join(line.split()) for line in "".join(_words(formatted)).split("\0"))
            text = "\n".join(filter(None, (line.removesuffix(" |") for line in lines)))
        else:
            chosen = (_name(named, (e.text or "").strip()) for e in value.iterfind("{*}VALUES/*"))
            text = value.get("THE-VALUE") or ", ".join(chosen)
        yield re.sub(r"^ReqIF\.(?=.)", "", _name(named, id)) or "Value", tidy(text)
    yield "Object type", _name(named, _ref(node, "TYPE"))


def _words(node: Node) -> Iterator[str]:
    """XHTML as text, with NUL where a line ends. The parser limits its nesting."""
    tag = local(node.tag)
    before, after = ("\0", "\0") if tag in _BLOCKS else _AROUND.get(tag, ("", ""))
    if tag == "object" and not len(node):
        before = f"[attached: {node.get('data', '')}] "
    if tag:
        yield before + (node.text or "")
    for child in node:
        yield from _words(child)
        yield child.tail or ""
    yield after


def _relations(
    roots: Sequence[Node], named: Mapping[str, Node]
) -> dict[str, list[tuple[str, str]]]:
    """By source: the name of each relation from it, with the key of its target."""
    found = defaultdict(list)
    for node in (each for root in roots for each in root.iter("{*}SPEC-RELATION")):
        name = _name(named, _ref(node, "TYPE")) or "Related to"
        found[_ref(node, "SOURCE")].append((name, _ref(node, "TARGET")))
    return found
