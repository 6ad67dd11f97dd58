"""Saves new wording and evidence records at the cost of the packages that hold them.

The contents of every other argument package are cut out of the file. What is left is an excerpt,
in which each node keeps its position and its line. The ordinary writer edits that and reads it
back, and then the cuts go back in, byte for byte.

This is sound only while nothing in a cut can depend on the edit. So it is for changes that add,
move and remove no record, and wherever that leaves a doubt the answer is to write the whole file.
"""

import codecs
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from casewright_core.argument.edit import Delta, Edit
from casewright_core.argument.graph import Argument, mentions
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Flaw
from casewright_core.sacm.identity import IdMap
from casewright_core.sacm.layout import NO_TAG, TAG_REST
from casewright_core.sacm.parsing import encoding_of
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.writer import Unstorable, Written, write

# No other record is read from what these are written to.
_OWN_FIELDS = ("name", "text", "description", "language", "translations", "evidence")
_PACKAGE_TAG = re.compile(
    rf"<(?:(/?)[Aa]rgumentPackage(?=[\s/>]){TAG_REST}|{NO_TAG})".encode(), re.DOTALL
)
# The encodings in which markup can be looked for byte by byte.
_SEARCHABLE = ("utf-8", "ascii", "iso8859", "cp125")
_CUT = "casewright-cut"
_CUT_MARK = re.compile(rf"<\?{_CUT}\n*+\?>".encode())
_ID = re.compile(rb"""[\s:]g?id\s*=\s*["']\s*([^\s"']+)""")
_PATH_TO_PART = re.compile(rb"/@(?:name|content|description|note|taggedValue)\b")

Span = tuple[int, int]


@dataclass(frozen=True)
class InPlace:
    """A change to the own fields of some elements, with all that saving it needs to know."""

    changes: list[tuple[Element, Element]]
    modules: set[str]
    artifacts: dict[str, Evidence | None]

    @classmethod
    def of(cls, delta: Delta) -> "InPlace | None":
        """None for any other change. Also for a file with flaws, whose messages name lines."""
        before, changes = delta.before, []
        for old, new in delta.changes():
            if not (isinstance(old, Element) and isinstance(new, Element)):
                return None
            if structs.replace(old, **{f: getattr(new, f) for f in _OWN_FIELDS}) != new:
                return None
            changes.append((old, new))
        if before.flaws or any(delta.reordered()):
            return None
        ids = [old.id for old, _ in changes]
        named = reach(ids, lambda id: mentions(e) if (e := before.elements.get(id)) else ())
        modules = {before.elements[id].module for id in named if id in before.elements}
        return cls(changes, modules, {id: before.artifacts.get(id) for id in ids})

    def applied_to(self, argument: Argument) -> Argument:
        """What the saved file reads as. Each record keeps its place, and no index changes."""
        changed = {new.id: new for _, new in self.changes}
        return replace(argument, elements={**argument.elements, **changed})


class _NeedsWholeFile(Exception):
    pass


def write_in_place(content: bytes, id_map: IdMap, change: InPlace) -> Written | None:
    """None if the whole file must be written. The result's reading is of the excerpt alone."""
    flaws: list[Flaw] = []

    def in_excerpt(argument: Argument) -> Delta:
        flaws.extend(argument.flaws)
        edit = Edit(argument)
        for old, new in change.changes:
            found = argument.elements.get(old.id), argument.artifacts.get(old.id)
            # It may take its role or its words from something that was cut.
            if found != (old, change.artifacts[old.id]):
                raise _NeedsWholeFile
            edit.put(new)
        return edit.delta()

    if not codecs.lookup(encoding_of(content)).name.startswith(_SEARCHABLE):
        return None
    cuts = _cuts(content, id_map, change.modules)
    excerpt = _excerpt(content, cuts)
    try:
        written = write(excerpt, id_map, in_excerpt)
    except (_NeedsWholeFile, Unstorable):
        return None
    kept, reading = _CUT_MARK.split(written.content), written.reading
    if (
        len(kept) != len(cuts) + 1
        # An excerpt has flaws of its own: its references into the cuts.
        or _gist(flaws) != _gist(reading.argument.flaws)
        or not reading.id_map.items() <= id_map.items()
        or _may_name(content, cuts, {*_ID.findall(excerpt)} ^ {*_ID.findall(written.content)})
    ):
        return None
    whole = memoryview(content)
    pieces = (p for (a, b), after in zip(cuts, kept[1:], strict=True) for p in (whole[a:b], after))
    return replace(written, content=b"".join([kept[0], *pieces]))


def _cuts(content: bytes, id_map: IdMap, modules: Collection[str]) -> list[Span]:
    """The insides of the argument packages that hold no other and are none of these modules."""
    insides = list(_innermost_packages(content))
    if not insides[1:]:
        return []
    shells = ParsedFile(_excerpt(content, insides), id_map, {})
    holders = map(shells.ids.get, shells.root.xpath(f"//processing-instruction('{_CUT}')/.."))
    return [span for span, id in zip(insides, holders, strict=False) if id and id not in modules]


def _innermost_packages(content: bytes) -> Iterator[Span]:
    start = None
    for tag in _PACKAGE_TAG.finditer(content):
        if tag[1] == b"/" and start is not None:
            yield start, tag.start()
        if tag[1] is not None:
            start = None if tag[1] or tag[0].endswith(b"/>") else tag.end()


def _excerpt(content: bytes, cuts: Sequence[Span]) -> bytes:
    pieces: list[bytes] = []
    at = 0
    for start, end in cuts:
        lines = b"\n" * content.count(b"\n", start, end)
        pieces += content[at:start], b"<?%b%b?>" % (_CUT.encode(), lines)
        at = end
    return b"".join([*pieces, content[at:]])


def _gist(flaws: Sequence[Flaw]) -> list[tuple[str, tuple[str, ...]]]:
    return [(flaw.check, flaw.subjects) for flaw in flaws]


def _may_name(content: bytes, cuts: Sequence[Span], ids: set[bytes]) -> bool:
    """Whether a cut has one of the ids that came or went, or a path to the part of an element."""
    # New ids share a few stems, such as `taggedValue_`, so one search serves for many.
    for stem in {b"".join(id.partition(b"_")[:2]) for id in ids}:
        words = re.compile(re.escape(stem) + rb"""[^\s"'<]*+""")
        if any(not ids.isdisjoint(words.findall(content, *cut)) for cut in cuts):
            return True
    return b"@" in content and any(_PATH_TO_PART.search(content, *cut) for cut in cuts)
