"""A YAML mapping or JSON object, read field by field with errors that say where."""

import json
from collections.abc import Container, Iterator
from typing import Any

from casewright_core.conversion.uploads import unreadable
from casewright_core.refusal import Refusal
from casewright_core.sacm.markup import unwritable

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Fields(dict[str, Any]):
    """Values are None, booleans, text (numbers too, as written), lists and more Fields."""

    __slots__ = ()

    def line(self, key: str) -> int:
        raise NotImplementedError

    def fault(self, key: str, cause: str) -> Refusal:
        line = self.line(key)
        return unreadable(f"{key[:80]!r} at line {line} {cause}.", line)

    def text(self, key: str) -> str:
        return self._text(key, self.get(key))

    def texts(self, key: str) -> list[str]:
        """One text or a list of them."""
        return list(filter(None, (self._text(key, item) for item in self._several(key))))

    def flag(self, key: str) -> bool:
        word = self.text(key).lower() or "false"
        if word not in _FLAGS:
            raise self.fault(key, f"must be true or false, not {word[:40]!r}")
        return _FLAGS[word]

    def section(self, key: str) -> "Fields":
        value = self.get(key)
        if value is not None and not isinstance(value, Fields):
            raise self.fault(key, "must hold named fields")
        return value or Fields()

    def sections(self, key: str) -> list["Fields"]:
        """One section or a list of them."""
        items = self._several(key)
        if not all(isinstance(item, Fields) for item in items):
            raise self.fault(key, "must be a list of entries with named fields")
        return items

    def others(self, known: Container[str]) -> Iterator[tuple[str, str]]:
        """The remaining fields that hold anything. Lists and sections come as JSON."""
        for key, value in self.items():
            if key not in known and value:
                spelled = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                yield self.writable(key, key), self.writable(key, spelled)

    def writable(self, key: str, text: str) -> str:
        if cause := unwritable(text):
            raise self.fault(key, cause)
        return text.strip()

    def _several(self, key: str) -> list[Any]:
        value = self.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def _text(self, key: str, value: Any) -> str:
        if isinstance(value, list | dict):
            raise self.fault(key, "must be text; quote it if it has a bracket, brace or colon")
        if isinstance(value, bool):
            return json.dumps(value)
        return self.writable(key, value or "")
