"""JSON bytes to fields, refusing what is malformed, ambiguous or too large."""

import json
import re
from collections import Counter
from functools import cached_property
from itertools import count
from typing import Any

from casewright_core.conversion.fields import Fields
from casewright_core.conversion.uploads import ascii_view, check_values, unreadable
from casewright_core.limits import MAX_NESTING
from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import check_size

# Each level of a nested argument is an object in a list.
MAX_DEPTH = 2 * MAX_NESTING
SEPARATORS = b",[{"

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}]')


class _Text:
    """The parser tells no positions, so they are found when asked for."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    @cached_property
    def text(self) -> str:
        return self._content.decode(json.detect_encoding(self._content), "surrogatepass")

    @cached_property
    def first_lines(self) -> list[int]:
        """Of each object, in the order in which they close."""
        opened, closed, line, at = list[int](), list[int](), 1, 0
        for token in _TOKEN.finditer(self.text):
            if token[0] == "{":
                line, at = line + self.text.count("\n", at, token.start()), token.start()
                opened.append(line)
            elif token[0] == "}":
                closed.append(opened.pop())
        return closed


class _Object(Fields):
    """It knows only that it was the nth to close."""

    __slots__ = ("nth", "source")
    source: _Text
    nth: int

    def first_line(self) -> int:
        return self.source.first_lines[self.nth]

    def line(self, key: str) -> int:
        text = self.source.text
        places: list[int] = []
        closed = 0
        for token in _TOKEN.finditer(text):
            if token[0] == "{":
                places.append(token.start())
            elif token[2] and json.loads(token[1]) == key:
                places[-1] = token.start()
            elif token[0] == "}":
                if closed == self.nth:
                    break
                closed += 1
                places.pop()
        return text.count("\n", 0, places[-1]) + 1


def parse_json(content: bytes) -> Fields:
    """The object that the file holds."""
    check_size(len(content))
    check_values(ascii_view(content), SEPARATORS)
    closing, source = count(), _Text(content)

    def gather(pairs: list[tuple[str, Any]]) -> Fields:
        fields = _Object(pairs)
        fields.source, fields.nth = source, next(closing)
        if len(fields) < len(pairs):
            repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise fields.fault(repeated, "is given twice in one object; keep one")
        return fields

    try:
        root = json.loads(
            content, object_pairs_hook=gather, parse_int=str, parse_float=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        cause = f"The file is not well-formed JSON: {error.msg}, line {error.lineno}."
        raise unreadable(cause, error.lineno) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        cause = f"Line {line} is not {error.encoding.upper()} text."
        raise unreadable(cause, line, "Save the file as UTF-8 and upload it again.") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(root, Fields):
        raise unreadable("The file holds no JSON object.")
    _check_depth(root)
    return root


def _check_depth(root: Fields) -> None:
    level: list[Any] = [root]
    for _ in range(MAX_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, list | dict)]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("too-large", f"The JSON is nested more than {MAX_DEPTH} deep.")
