"""A YAML mapping or JSON object, read field by field with errors that say where."""

import json
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any

from casewright_core.conversion.uploads import unreadable
from casewright_core.refusal import Refusal
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import NO_MARKS, Marks, declaration, folded, truth
from casewright_core.sacm.markup import unwritable

# Called for every key of a file, which has only a few different ones.
_folded = lru_cache(maxsize=1024)(folded)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Fields(dict[str, Any]):
    """Values are None, booleans, text (numbers too, as written), lists and more Fields."""

    __slots__ = ()

    def line(self, key: str) -> int:
        raise NotImplementedError

    def first_line(self) -> int:
        """Quick enough to ask of every section, as `line` may not be."""
        return self.line("")

    def fault(self, key: str, cause: str) -> Refusal:
        line = self.line(key)
        return unreadable(f"{key[:80]!r} at line {line} {cause}.", line)

    def text(self, key: str) -> str:
        return self._text(key, self.get(key))

    def texts(self, key: str) -> list[str]:
        """One text or a list of them."""
        return list(filter(None, (self._text(key, item) for item in self._several(key))))

    def mixed(self, key: str) -> list["Fields | str"]:
        """Texts and sections, in any order."""
        items = (v if isinstance(v, Fields) else self._text(key, v) for v in self._several(key))
        return [item for item in items if item != ""]

    def spelled(self, name: str) -> list[str]:
        """The keys that are this name, in any letter case and with or without underscores."""
        name = _folded(name)
        return [key for key in self if _folded(key) == name]

    def marks(self, *flags: str, declared: str = "") -> Marks:
        """The flags that are true, the declaration under `declared`, and what is not understood."""
        words, unknown = set(), []
        for name in filter(None, (*flags, declared)):
            for key in self.spelled(name):
                text = "" if self[key] is None else self.writable(key, _as_text(self[key]))
                if not text:
                    continue
                word = declaration(text) if name == declared else truth(text) and name
                if word is None:
                    unknown.append(Doubt(name, text))
                elif word:
                    words.add(word)
        return Marks(frozenset(words), tuple(unknown)) if words or unknown else NO_MARKS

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
                yield self.writable(key, key), self.writable(key, _as_text(value))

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
