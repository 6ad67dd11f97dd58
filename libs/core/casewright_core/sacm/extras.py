"""Pattern notation, traces and origins in a file.

GSN's own classes have attributes for some of these. All else is JSON in a tagged value of the
element or link, so that it goes wherever that goes, even in a file with no ids.
"""

from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from casewright_core.argument.records import Element, Notation, Origin, Part, Trace
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import Marks
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.wording import Tags, tag_value

# By field of an element: its tag, and what that holds.
ELEMENT_TAGS: dict[str, tuple[str, Any]] = {
    "public": ("casewright.public", bool),
    "by_contract": ("casewright.byContract", bool),
    "choice": ("casewright.choice", str),
    "traces": ("casewright.traces", tuple[Trace, ...]),
    "argues_over": (
        "casewright.arguesOver",
        tuple[Annotated[str, msgspec.Meta(min_length=1)], ...],
    ),
    "part": ("casewright.pattern", Part),
    "origin": ("casewright.origin", Origin),
}
ELEMENT_FLAGS = {"public": "isPublic", "by_contract": "toBeSupportedByContract"}
NOTATION_TAG = "casewright.notation"
LINK_FLAGS = {"many": "isMany", "optional": "isOptional", "choice": "isChoice"}
CHOICE_CLASSES = ("ChoiceNode", "Choice")
# Where a case that was converted from SACM 1 has a choice.
SACM1_CHOICE_TAG = "sacm1.choice"

_TYPES = dict(ELEMENT_TAGS.values()) | {NOTATION_TAG: Notation}


def written(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _read(tags: Tags, key: str) -> Any:
    """None if it is absent or cannot be read. `unreadable` tells those apart."""
    try:
        return msgspec.json.decode(tag_value(tags, key), type=_TYPES[key]) if key in tags else None
    except msgspec.MsgspecError:
        return None


def unreadable(tags: Tags) -> list[Doubt]:
    return [Doubt(k, tag_value(tags, k)) for k in tags if k in _TYPES and _read(tags, k) is None]


def native_choice(node: Node, cls: str, tags: Tags) -> str:
    if cls in CHOICE_CLASSES:
        return node.get("choice", "").strip() or "at least 1"
    return tag_value(tags, SACM1_CHOICE_TAG)


def with_extras(element: Element, node: Node, cls: str, marks: Marks, tags: Tags) -> Element:
    said: dict[str, Any] = {f: True for f, flag in ELEMENT_FLAGS.items() if flag in marks.words}
    if choice := native_choice(node, cls, tags):
        said["choice"] = choice
    for field, (key, _) in ELEMENT_TAGS.items() if tags else ():
        if (value := _read(tags, key)) is not None:
            is_list = field in ("traces", "argues_over")
            said[field] = tuple(sorted(set(value))) if is_list else value
    if "part" in said:
        # Whatever else the file says, what is no top claim must not pass for a real one.
        said["abstract"] = True
    return replace(element, **said) if said else element


def notation_of(marks: Marks, tags: Tags) -> Notation | None:
    flagged = {field: True for field, flag in LINK_FLAGS.items() if flag in marks.words}
    notation = replace(_read(tags, NOTATION_TAG) or Notation(), **flagged)
    return notation if notation.many or notation.optional or notation.choice else None
