"""JSON from the Trustworthy and Ethical Assurance platform, in both its generations."""

import json
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from casewright_core.argument.records import Evidence, Role
from casewright_core.conversion.fields import Fields
from casewright_core.conversion.json_syntax import SEPARATORS, parse_json
from casewright_core.conversion.outline import CASE, Outline
from casewright_core.conversion.uploads import ascii_view, check_values, unreadable
from casewright_core.drafts.operations.linking import natural_kind
from casewright_core.limits import MAX_ELEMENTS
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import Marks
from casewright_core.sacm.parsing import check_elements

# Types in lower case and without underscores, which makes the two generations agree.
_TYPES: dict[str, Role] = {
    "goal": "goal",
    "toplevelnormativegoal": "goal",
    "propertyclaim": "goal",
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
_NESTED: dict[str, Role] = {
    "context": "context",
    "assumption": "assumption",
    "justification": "justification",
    "tree": "other",
    "children": "other",
    "goals": "goal",
    "strategies": "strategy",
    "property_claims": "goal",
    "evidence": "solution",
}
_TOPS = ("tree", "goals")
_CASE_FIELDS = frozenset({"type", "version", "case", "name", "description", "tree", "goals"})
_READ = frozenset(
    {"type", "name", "description", "short_description", "long_description"}
    | {"id", "isDefeater", "defeatsElementId", "modulePublicSummary", *_NESTED}
)
# What the nesting already says, and what belongs to the platform's accounts and editor.
_BOOKKEEPING = frozenset(
    {"assurance_case_id", "goal_id", "strategy_id", "property_claim_id", "level", "role", "id"}
    | {"owner", "permissions", "edit_groups", "view_groups", "review_groups", "lock_uuid"}
    | {"color_profile", "hidden", "created_date", "exportedAt"}
)
_FILLER = "N/A"
_STATUS = "assertionStatus"
# The statuses that make a claim something else. They are SACM's declarations.
_PREMISES: dict[str, Role] = {"assumed": "assumption", "axiomatic": "justification"}


def may_be_tea(content: bytes) -> bool:
    scanned = ascii_view(content)
    return any(b'"%b"' % key.encode() in scanned for key in _TOPS)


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
        for key, member in members(_NESTED):
            if type(member) is int:
                below += member
            elif isinstance(member, str) and member.strip() not in ("", _FILLER):
                texts.add((key, member.strip()))
        id, name, stated = (str(latest.get(key) or "").strip() for key in ("id", "name", "type"))
        if id or (name and _role(stated, "solution") == "solution"):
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
    if not (_is_versioned(latest) or _is_legacy(latest)):
        return 0
    return sum(member for _, member in members(_TOPS) if type(member) is int)


def _is_versioned(root: Mapping[str, Any]) -> bool:
    return "tree" in root and ("case" in root or "version" in root)


def _is_legacy(root: Mapping[str, Any]) -> bool:
    return root.get("type") == "AssuranceCase" or ("goals" in root and "name" in root)


def _spelled(stated: str) -> str:
    return stated.lower().replace("_", "")


def _role(stated: str, usual: Role) -> Role:
    return _TYPES.get(_spelled(stated), "other") if stated else usual


def read_tea(content: bytes) -> Outline | None:
    """None when the file is JSON of some other kind."""
    if may_be_tea(content):
        screen_tea(content)
    elif ascii_view(content).count(b",") >= MAX_ELEMENTS:
        # Too large to parse only to learn that it is something else.
        return None
    root = parse_json(content)
    if "operations" in root and "schema" in root:
        raise unreadable(
            "The file is a review proposal, not a case.",
            next_action="Import it into the draft of the case that it was written for.",
        )
    if _is_versioned(root):
        version = root.text("version")
        if version.partition(".")[0] not in ("", "1"):
            raise root.fault("version", f"is {version[:40]!r}; TEA exports of version 1 are read")
        if not root.section("tree"):
            raise root.fault("tree", "holds no element")
        return _Case(root, root.section("case"), has_ids=True).outline
    if _is_legacy(root):
        return _Case(root, root, has_ids=False).outline
    return None


@dataclass(frozen=True, slots=True)
class _Nested:
    parent: str | None
    role: Role
    # Context, assumptions and justifications may be bare text.
    node: Fields | str


class _Case:
    def __init__(self, root: Fields, case: Fields, *, has_ids: bool) -> None:
        self.outline = outline = Outline("tea")
        self._has_ids = has_ids
        self._module = outline.add_module("", "Argument")
        self._by_id: dict[str, str] = {}
        # A tree has to repeat an element that has several parents.
        self._seen: dict[tuple[str | None, ...], str] = {}
        outline.name, outline.descriptions[CASE] = case.text("name"), case.text("description")
        for part in (root,) if case is root else (root, case):
            self._keep_rest(CASE, part, _CASE_FIELDS)
        defeaters = []
        pending = _below(None, root, _TOPS)
        while pending:
            nested = pending.pop()
            node = nested.node
            if isinstance(node, str):
                element, role = self._statement(nested, node), nested.role
            else:
                role = _role(node.text("type"), nested.role)
                element = self._element(node, role)
                self._declare(element, node)
                pending += _below(element, node, tuple(_NESTED))
                target = next(filter(None, map(node.text, node.spelled("defeatsElementId"))), "")
                marks = node.marks("isDefeater")
                if _is_defeater(node, marks, target):
                    defeaters.append((element, target, nested.parent, marks))
                    continue
            if nested.parent:
                # By its type, so that a claim that is assumed still supports its parent.
                outline.join(natural_kind(role), nested.parent, element)
        for defeater in defeaters:
            self._challenge(*defeater)

    def _statement(self, nested: _Nested, text: str) -> str:
        identity = (nested.parent, nested.role, text)
        if identity not in self._seen:
            # No name: one that we numbered would pass for a label when a revised file is matched.
            self._seen[identity] = self.outline.add("", nested.role, self._module, text=text)
        return self._seen[identity]

    def _element(self, node: Fields, role: Role) -> str:
        outline = self.outline
        id, name, stated = node.text("id"), node.text("name"), node.text("type")
        keys = ("description", "short_description", "long_description", "modulePublicSummary")
        text, *more = [t for t in dict.fromkeys(map(node.text, keys)) if t and t != _FILLER] or [""]
        url = (node.text("url") or node.text("URL")) if role == "solution" else ""
        identity = (id, role, name, text, url, *more)
        if identity in self._seen and (id or (name and role == "solution")):
            return self._seen[identity]
        is_away = role == "module" or _spelled(stated) == "awaygoal"
        element = self._seen[identity] = outline.add(
            id if self._has_ids else "",
            role,
            self._module,
            name=name,
            text=text,
            description="\n\n".join(more),
            citation=is_away,
            evidence=Evidence(url) if url and url != _FILLER else None,
        )
        self._by_id.setdefault(id, element)
        read = _READ.union(node.spelled(_STATUS), ["url", "URL"] if url else [])
        self._keep_rest(element, node, read)
        label = outline.label(element)
        if role == "other":
            outline.notes.add("Elements of no known type have the role other", f"{label} {stated}")
            outline.doubt(element, [Doubt("type", stated)])
        if is_away:
            outline.tags[element].append(("tea.type", stated))
            outline.notes.add("References lead to other cases, which the upload lacks", label)
        sandbox = node.marks("inSandbox")
        if sandbox.words or sandbox.unknown:
            outline.notes.add("Elements from the sandbox are drafts, and are in doubt", label)
            outline.doubt(element, sandbox.unknown or [Doubt("inSandbox", "true")])
        return element

    def _declare(self, handle: str, node: Fields) -> None:
        """A repeated element has every status that any of its copies gives it."""
        outline, marks = self.outline, node.marks(declared=_STATUS)
        outline.doubt(handle, marks.unknown)
        for word in sorted(marks.words - {"asserted"}):
            if word == "defeated":
                outline.change(handle, defeated=True)
            elif word == "needsSupport":
                outline.change(handle, undeveloped=True)
            elif word == "asCited":
                outline.change(handle, citation=True)
            elif word in _PREMISES and outline.elements[handle].role in ("goal", _PREMISES[word]):
                outline.change(handle, role=_PREMISES[word])
            else:
                # Only a claim can be an assumption or a justification.
                outline.doubt(handle, [Doubt(_STATUS, word)])

    def _keep_rest(self, handle: str, node: Fields, read: frozenset[str]) -> None:
        outline = self.outline
        if node.get("comments"):
            label = "the case" if handle == CASE else outline.label(handle)
            outline.notes.add("Comment threads were left out", label)
        for key, value in node.others(read | {"comments"}):
            if key in _BOOKKEEPING:
                outline.notes.add("The platform's own bookkeeping was left out", key)
            elif value != _FILLER:
                outline.keep(handle, [(key, value)])

    def _challenge(self, defeater: str, id: str, parent: str | None, marks: Marks) -> None:
        target = self._by_id.get(id) if id else parent
        if target is None:
            self.outline.dangle("challenged_by", None, defeater, id)
        # An objection whose target is lost still stands against what it was filed under.
        if target := target or parent:
            link = self.outline.join("challenged_by", target, defeater)
            self.outline.doubt(link, marks.unknown)


def _is_defeater(node: Fields, marks: Marks, target: str) -> bool:
    """A flag that is not understood is never taken for support."""
    is_stated = any(node[key] not in (None, "") for key in node.spelled("isDefeater"))
    return bool(marks.words or marks.unknown or (target and not is_stated))


def _below(parent: str | None, node: Fields, keys: tuple[str, ...]) -> list[_Nested]:
    """What a node holds, last first."""
    found: list[_Nested] = []
    for key in node:
        if key in keys:
            role = _NESTED[key]
            is_text = natural_kind(role) == "in_context_of" and not _holds_nodes(node[key])
            members = node.texts(key) if is_text else node.sections(key)
            found += (_Nested(parent, role, member) for member in members if member != _FILLER)
    return found[::-1]


def _holds_nodes(value: object) -> bool:
    return any(isinstance(item, Fields) for item in (value if isinstance(value, list) else [value]))
