"""JSON from the Trustworthy and Ethical Assurance platform: nested, flat and legacy."""

import re
from collections.abc import Container
from dataclasses import dataclass

from casewright_core.argument.records import Evidence, LinkKind, Role
from casewright_core.conversion.fields import Fields
from casewright_core.conversion.json_syntax import parse_json
from casewright_core.conversion.outline import CASE, Outline
from casewright_core.conversion.tea_shapes import (
    FILLER,
    NESTED,
    TOPS,
    is_flat,
    is_legacy,
    is_nested,
    may_be_tea,
    role_of,
    screen_tea,
    type_word,
)
from casewright_core.conversion.uploads import ascii_view, unreadable
from casewright_core.drafts.operations.linking import natural_kind
from casewright_core.limits import MAX_ELEMENTS
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import Marks

_CASE_FIELDS = frozenset({"type", "version", "case", "name", "description", "evidenceLinks", *TOPS})
_READ = frozenset(
    {"type", "elementType", "parentId", "name", "description", "short_description"}
    | {"long_description", "id", "isDefeater", "defeatsElementId", "modulePublicSummary", *NESTED}
)
# What the nesting already says, and what belongs to the platform's accounts and editor.
_BOOKKEEPING = frozenset(
    {"assurance_case_id", "goal_id", "strategy_id", "property_claim_id", "level", "role", "id"}
    | {"owner", "permissions", "edit_groups", "view_groups", "review_groups", "lock_uuid"}
    | {"color_profile", "hidden", "created_date", "exportedAt", "evidential_claim_id"}
)
# How a text names an entry of context: {its name#its id}.
_REFERENCE = re.compile(r"\{([^{}#]{1,80})#([a-z0-9]{10})\}")
_ENTRY_FIELDS = ("id", "name", "text", "value")
_STATUS = "assertionStatus"
# The statuses that make a claim something else. They are SACM's declarations.
_PREMISES: dict[str, Role] = {"assumed": "assumption", "axiomatic": "justification"}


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
    if is_nested(root) or is_flat(root):
        version, (form, known) = (
            root.text("version"),
            ("nested", "1") if "tree" in root else ("flat", "2"),
        )
        if version.partition(".")[0] not in ("", known):
            cause = f"is {version[:40]!r}; {form} TEA exports of version {known} are read"
            raise root.fault("version", cause)
        if "tree" in root and not root.section("tree"):
            raise root.fault("tree", "holds no element")
        return _Case(root, root.section("case"), has_ids=True).outline
    if is_legacy(root):
        return _Case(root, root, has_ids=False).outline
    return None


@dataclass(frozen=True, slots=True)
class _Nested:
    parent: str | None
    role: Role
    # Context, assumptions and justifications may be bare text.
    node: Fields | str
    line: int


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
        # By id: how a text reads where it names that entry of context.
        self._entries: dict[str, str] = {}
        self._defeaters: set[str] = set()
        # Links come last, since an element may name one that is further down the file.
        for nested, element, role in self._gather(root):
            outline.line = nested.line
            self._attach(nested, element, role)
        for link in root.sections("evidenceLinks"):
            outline.line = link.first_line()
            self._link_evidence(link.text("claimId"), link.text("evidenceId"))
        self._spell_out_references()

    def _gather(self, root: Fields) -> list[tuple[_Nested, str, Role]]:
        found, pending = [], _below(None, root, TOPS)
        while pending:
            nested = pending.pop()
            node, role, self.outline.line = nested.node, nested.role, nested.line
            if isinstance(node, str):
                element = self._statement(nested, node)
            elif role == "context" and "text" in node:
                element = self._entry(node)
            else:
                role = role_of(_type_of(node), role)
                element = self._element(node, role)
                self._declare(element, node)
                pending += _below(element, node, [*NESTED, *_unknown_lists(node)])
            found.append((nested, element, role))
        return found

    def _attach(self, nested: _Nested, element: str, role: Role) -> None:
        node, parent = nested.node, nested.parent
        if not isinstance(node, str):
            if (id := node.text("parentId")) and not (parent := parent or self._by_id.get(id)):
                self.outline.dangle(natural_kind(role), None, element, id)
            self._cite(element, node)
            target = next(filter(None, map(node.text, node.spelled("defeatsElementId"))), "")
            marks = node.marks("isDefeater")
            if _is_defeater(node, marks, target):
                self._defeaters.add(element)
                self._challenge(element, target, parent, marks)
                return
        if parent:
            # By its type, so that a claim that is assumed still supports its parent.
            self.outline.join(natural_kind(role), parent, element)

    def _link_evidence(self, claim_id: str, evidence_id: str) -> None:
        claim, evidence = (self._by_id.get(id) if id else None for id in (claim_id, evidence_id))
        kind: LinkKind = "challenged_by" if evidence in self._defeaters else "supported_by"
        if claim and evidence:
            self.outline.join(kind, claim, evidence)
        else:
            self.outline.dangle(kind, claim, evidence, evidence_id if claim else claim_id)

    def _cite(self, element: str, node: Fields) -> None:
        outline, cited = self.outline, node.text("citedElementId")
        original = self._by_id.get(cited) if cited else None
        own = outline.elements[element]
        if original and original != element and own.citation:
            outline.change(element, cites=original, role=outline.elements[original].role)
        elif own.citation:
            kind = "References lead to other cases, which the upload lacks"
            outline.notes.add(kind, outline.label(element))

    def _entry(self, node: Fields) -> str:
        id, name, text, value = map(node.text, _ENTRY_FIELDS)
        self._entries.setdefault(id, f"{name} ({value})" if value else name)
        said = ": ".join(filter(None, (name, text))) + (f" ({value})" if value else "")
        if (identity := (id, said)) not in self._seen:
            self._seen[identity] = self.outline.add(id, "context", self._module, text=said)
            self._keep_rest(self._seen[identity], node, frozenset(_ENTRY_FIELDS))
        return self._seen[identity]

    def _spell_out_references(self) -> None:
        def spelt(match: re.Match[str]) -> str:
            if match[2] not in self._entries:
                kind = "Texts name context that the file lacks, which stays as a placeholder"
                self.outline.notes.add(kind, match[1])
            said = self._entries.get(match[2], f"{{{match[1]}}}")
            self.outline.spend(0, said)
            return said

        for handle, element in self.outline.elements.items():
            if "#" in element.text or "#" in element.description:
                text, more = (_REFERENCE.sub(spelt, t) for t in (element.text, element.description))
                self.outline.change(handle, text=text, description=more)

    def _statement(self, nested: _Nested, text: str) -> str:
        identity = (nested.parent, nested.role, text)
        if identity not in self._seen:
            # No name: one that we numbered would pass for a label when a revised file is matched.
            self._seen[identity] = self.outline.add("", nested.role, self._module, text=text)
        return self._seen[identity]

    def _element(self, node: Fields, role: Role) -> str:
        outline = self.outline
        id, name, stated = node.text("id"), node.text("name"), _type_of(node)
        keys = ("description", "short_description", "long_description", "modulePublicSummary")
        text, *more = [t for t in dict.fromkeys(map(node.text, keys)) if t and t != FILLER] or [""]
        url = (node.text("url") or node.text("URL")) if role == "solution" else ""
        identity = (id, role, name, text, url, *more)
        if identity in self._seen and (id or (name and role == "solution")):
            return self._seen[identity]
        is_away = role == "module" or type_word(stated) == "awaygoal"
        element = self._seen[identity] = outline.add(
            id if self._has_ids else "",
            role,
            self._module,
            name=name,
            text=text,
            description="\n\n".join(more),
            citation=is_away,
            evidence=Evidence(url) if url and url != FILLER else None,
        )
        self._by_id.setdefault(id, element)
        read = _READ.union(
            node.spelled(_STATUS), _unknown_lists(node), ["url", "URL"] if url else []
        )
        self._keep_rest(element, node, read)
        label = outline.label(element)
        if role == "other":
            outline.notes.add("Elements of no known type have the role other", f"{label} {stated}")
            outline.doubt(element, [Doubt("type", stated)])
        if is_away:
            outline.tags[element].append(("tea.type", stated))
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
            elif value != FILLER:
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


def _type_of(node: Fields) -> str:
    return node.text("type") or node.text("elementType")


def _unknown_lists(node: Fields) -> list[str]:
    """Fields that are not known, and yet plainly hold elements."""
    return [
        key
        for key, value in node.items()
        if key not in NESTED and isinstance(value, list) and value and all(map(_is_element, value))
    ]


def _is_element(value: object) -> bool:
    return isinstance(value, Fields) and ("description" in value or "short_description" in value)


def _below(parent: str | None, node: Fields, keys: Container[str]) -> list[_Nested]:
    """What a node holds, last first."""
    found: list[_Nested] = []
    for key in node:
        if key in keys:
            role = NESTED.get(key, "other")
            is_text = natural_kind(role) == "in_context_of"
            for each in node.mixed(key) if is_text else node.sections(key):
                line = (node if isinstance(each, str) else each).first_line()
                found += [_Nested(parent, role, each, line)] if each != FILLER else []
    return found[::-1]
