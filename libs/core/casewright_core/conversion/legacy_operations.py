"""Assurance Forge's patch operations in our vocabulary."""

from typing import Any

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Term
from casewright_core.conversion.fields import Fields
from casewright_core.drafts.operations import Operation, parse_operations
from casewright_core.drafts.operations.creation import ROLES
from casewright_core.refusal import Refusal

_LINKS = ("AddSupportedBy", "RemoveSupportedBy", "AddInContextOf", "RemoveInContextOf")
_BARE = ("SetUndeveloped", "ClearUndeveloped", "RemoveTerm")
_DESCENDANTS = {"": False, "node_only": False, "node_and_descendants": True}
_TEXT_FIELDS = {"": "text", "content": "text", "description": "description", "name": "name"}
_TERM_FIELDS = {"value": "name", "definition": "text"}
_EVIDENCE_FIELDS = {"owner": "owner", "version": "version"}


class OperationTranslator:
    def __init__(self, argument: Argument) -> None:
        self._argument = argument
        self._sent: list[dict[str, Any]] = []
        self._created: dict[str, dict[str, Any]] = {}
        # By (element, field): what earlier operations of the proposal put there.
        self._written: dict[tuple[str, str], str] = {}
        self.mismatches: list[str] = []
        # The ids of the existing records that the operations use.
        self.mentioned: dict[str, None] = {}

    def translate(self, operations: list[Any]) -> list[Operation]:
        """All of them, or a refusal that names the first that cannot be translated."""
        for index, operation in enumerate(operations):
            try:
                if not isinstance(operation, Fields):
                    raise Refusal("invalid-operation", "it is not an object.")
                self._translate(operation)
            except Refusal as refusal:
                cause = f"Operation {index} cannot be translated: {refusal.detail}"
                raise Refusal("invalid-operation", cause) from None
        try:
            return parse_operations(self._sent)
        except Refusal as refusal:
            cause = f"Once translated, it is not valid. {refusal.detail.rstrip('.')}."
            raise Refusal("invalid-operation", cause) from None

    def _translate(self, old: Fields) -> None:
        type = old.text("type")
        if type in ROLES:
            self._translations(old, self._create(old, text=old.text("text")), "text")
        elif type in ("UpdateElementText", "UpdateElementName"):
            self._reword(old)
        elif old.section("translations"):
            raise old.fault("translations", f"has no counterpart on {type[:40]}")
        elif type in _LINKS:
            self._send(type, parent=self._end(old, "target"), child=self._end(old, "source"))
        elif type in _BARE:
            self._send(type, element=self._end(old, "element"))
        elif type == "RemoveElement":
            descendants = _field(old, _DESCENDANTS)
            self._send(type, element=self._end(old, "element"), descendants=descendants)
        elif type == "CreateTerm":
            self._create(old, name=old.text("text"), text=old.text("new_value"))
        elif type == "UpdateTerm":
            element, field = self._end(old, "element"), _field(old, _TERM_FIELDS)
            if self._overwrite(old, element, field):
                self._send(type, element=element, **{field: _new_value(old)})
        elif type in ("SetEvidenceLocation", "SetEvidenceAttribute"):
            field = "location" if type == "SetEvidenceLocation" else _field(old, _EVIDENCE_FIELDS)
            self._overwrite(old, element := self._end(old, "element"), field)
            self._send("SetEvidence", element=element, **{field: _new_value(old)})
        else:
            raise old.fault("type", f"is {type[:40]!r}, which has no counterpart here")

    def _send(self, type: str, **fields: Any) -> None:
        self._sent.append({"type": type, **fields})

    def _create(self, old: Fields, **fields: str) -> str:
        ref = _ref(old.text("create_ref") or f"unnamed-{len(self._sent)}")
        self._send(old.text("type"), ref=ref, **fields)
        self._created[ref] = self._sent[-1]
        self._written |= {(ref, field): text for field, text in fields.items()}
        return ref

    def _end(self, old: Fields, end: str) -> str:
        id, ref = old.text(f"{end}_id"), old.text(f"{end}_ref")
        if bool(id) == bool(ref):
            raise old.fault(f"{end}_id", f"or '{end}_ref' must be given, and not both")
        if id and id not in self._created:
            self.mentioned[id] = None
        return id or _ref(ref)

    def _reword(self, old: Fields) -> None:
        element = self._end(old, "element")
        field = "name" if old.text("type") == "UpdateElementName" else _field(old, _TEXT_FIELDS)
        if field == "description" and self._states_in_description(element, old.text("old_value")):
            field = "text"
        is_translation_only = old.section("translations") and not _new_value(old)
        if not is_translation_only and self._overwrite(old, element, field):
            self._set(element, field, _new_value(old))
        self._translations(old, element, field)

    def _states_in_description(self, id: str, old_value: str) -> bool:
        """The description is the statement of what has no content, such as evidence."""
        element = self._argument.elements.get(id)
        role = element.role if element else ROLES.get(self._created.get(id, {}).get("type", ""))
        is_statement = bool(old_value) and old_value == self._value(id, "text")
        has_commentary = bool(self._value(id, "description"))
        return not has_commentary and (is_statement or role in ("solution", "context"))

    def _translations(self, old: Fields, element: str, field: str) -> None:
        translations = old.section("translations")
        for language in translations:
            if language != "en":
                self._set(element, field, translations.text(language), language=language)

    def _set(self, element: str, field: str, text: str, **language: str) -> None:
        if field == "name":
            self._send("UpdateElementName", element=element, name=text, **language)
        else:
            self._send("UpdateElementText", element=element, field=field, text=text, **language)

    def _overwrite(self, old: Fields, element: str, field: str) -> bool:
        """Checks the old value. False if the new one went into the element's creation instead."""
        # An empty old value is how the format leaves it out.
        expected, actual = old.text("old_value"), self._value(element, field)
        if expected and expected != actual:
            self.mismatches.append(
                f"It expects the {field} of {self._argument.label(element)[:130]} to be "
                f"“{expected[:200]}”, and it is “{actual[:200]}”."
            )
        self._written[element, field] = _new_value(old)
        # Assurance Forge may create an element blank and word it later; we may not.
        if self._created.get(element, {}).get(field) == "":
            self._created[element][field] = _new_value(old)
            return False
        return True

    def _value(self, id: str, field: str) -> str:
        if (id, field) in self._written:
            return self._written[id, field]
        record = self._argument.record(id)
        if not isinstance(record, Element | Term):
            return ""
        return getattr(record, field, "") or getattr(getattr(record, "evidence", None), field, "")


def _ref(word: str) -> str:
    return "$" + word.removeprefix("$")


def _new_value(old: Fields) -> str:
    return old.text("new_value") or old.text("text")


def _field(old: Fields, meanings: dict[str, Any]) -> Any:
    field = old.text("field")
    if field not in meanings:
        raise old.fault("field", f"is {field[:40]!r}, which has no counterpart here")
    return meanings[field]
