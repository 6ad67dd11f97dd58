"""The shapes that exports of the TEA platform have had, and how large a file of one is."""

import json
from collections.abc import Container, Iterator, Mapping
from typing import Any

from casewright_core.argument.records import Role
from casewright_core.conversion.json_syntax import SEPARATORS
from casewright_core.conversion.uploads import ascii_view, check_values
from casewright_core.limits import MAX_ELEMENTS
from casewright_core.sacm.parsing import check_elements

# Types in lower case and without underscores, which makes the generations agree.
_TYPES: dict[str, Role] = {
    "goal": "goal",
    "toplevelnormativegoal": "goal",
    "propertyclaim": "goal",
    "evidentialclaim": "goal",
    "argument": "strategy",
    "systemdescription": "context",
    "awaygoal": "goal",
    "strategy": "strategy",
    "evidence": "solution",
    "context": "context",
    "assumption": "assumption",
    "justification": "justification",
    "module": "module",
    "contract": "module",
}
# The fields that hold further elements, with the role of one that states no type.
NESTED: dict[str, Role] = {
    "context": "context",
    "assumption": "assumption",
    "justification": "justification",
    "tree": "other",
    "children": "other",
    "goals": "goal",
    "strategies": "strategy",
    "property_claims": "goal",
    "evidence": "solution",
    "system_description": "context",
    "arguments": "strategy",
    "evidential_claims": "goal",
    "elements": "other",
}
TOPS = ("tree", "goals", "elements")
FILLER = "N/A"


def may_be_tea(content: bytes) -> bool:
    scanned = ascii_view(content)
    return any(b'"%b"' % key.encode() in scanned for key in ("tree", "goals", "evidenceLinks"))


def screen_tea(content: bytes) -> None:
    """Refuses too many values or elements before any is built."""
    if check_values(ascii_view(content), SEPARATORS) > MAX_ELEMENTS:
        check_elements(_least_elements(content))


def _least_elements(content: bytes) -> int:
    """Never more than reading would make. Of each object, only how many it adds is kept."""
    seen: set[int] = set()
    latest: dict[str, Any] = {}

    def members(keys: Container[str]) -> Iterator[tuple[str, Any]]:
        for key, value in latest.items():
            if key in keys:
                yield from ((key, each) for each in (value if isinstance(value, list) else [value]))

    def added(pairs: list[tuple[str, Any]]) -> int:
        nonlocal latest
        latest = dict(pairs)
        below, texts = 0, set()
        for key, member in members(NESTED):
            if type(member) is int:
                below += member
            elif isinstance(member, str) and member.strip() not in ("", FILLER):
                texts.add((key, member.strip()))
        id, name, stated = (str(latest.get(key) or "").strip() for key in ("id", "name", "type"))
        if id or (name and role_of(stated, "solution") == "solution"):
            if (identity := hash((id, name))) in seen:
                return below
            seen.add(identity)
        return below + 1 + len(texts)

    try:
        json.loads(content, object_pairs_hook=added, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        # Reading tells where the fault is.
        return 0
    # The root is the last object to close.
    if not (is_nested(latest) or is_flat(latest) or is_legacy(latest)):
        return 0
    return sum(member for _, member in members(TOPS) if type(member) is int)


def is_nested(root: Mapping[str, Any]) -> bool:
    return "tree" in root and ("case" in root or "version" in root)


def is_flat(root: Mapping[str, Any]) -> bool:
    return "elements" in root and ("evidenceLinks" in root or {"case", "version"} <= root.keys())


def is_legacy(root: Mapping[str, Any]) -> bool:
    return root.get("type") == "AssuranceCase" or ("goals" in root and "name" in root)


def type_word(stated: str) -> str:
    return stated.lower().replace("_", "")


def role_of(stated: str, usual: Role) -> Role:
    return _TYPES.get(type_word(stated), "other") if stated else usual
