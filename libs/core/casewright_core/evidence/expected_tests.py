"""The tests that a report must still pass, so that none goes quietly.

A record names its list by digest. The list is stored with the case's files.
"""

import json
from collections.abc import Iterable

from casewright_core.evidence.json_files import read_json
from casewright_core.evidence.outcome import Unreadable

LIST_NAME = "expected tests.json"


def write_tests(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(set(names)), indent=0).encode()


def read_tests(content: bytes) -> set[str] | None:
    """None if it is no such list."""
    try:
        names = read_json(content)
    except Unreadable:
        return None
    is_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return set(names) if is_list else None
