"""The files of a gsn2x case: one module each, in the order in which they use one another."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Role
from casewright_core.conversion.fields import Fields
from casewright_core.conversion.uploads import (
    ascii_view,
    base_name,
    check_values,
    naming,
    relative_name,
    unreadable,
)
from casewright_core.conversion.yaml_syntax import most_entries, parse_yaml, top_keys
from casewright_core.limits import MAX_ELEMENTS
from casewright_core.sacm.parsing import check_elements

# Longest first.
_PREFIXES: dict[str, Role] = {
    "CSn": "solution",
    "CG": "goal",
    "Sn": "solution",
    "G": "goal",
    "S": "strategy",
    "C": "context",
    "A": "assumption",
    "J": "justification",
}
# gsn2x 2.0 had these under `meta`.
_META = {"moduleName": "name", "moduleBrief": "brief"}
ELEMENT_KEYS = frozenset(
    {"text", "nodeType", "supportedBy", "inContextOf", "challenges", "acp"}
    | {"undeveloped", "defeated", "defeatedRelation"}
)


@dataclass(frozen=True, slots=True)
class ModuleFile:
    file: str
    # What is under the reserved key `module`.
    header: Fields
    # As written, relative to this file.
    uses: list[str]
    # Each with its id and its line.
    elements: list[tuple[str, int, Fields]]


def used_files(modules: Collection[ModuleFile]) -> dict[tuple[str, str], str | None]:
    """By a file and a path in its `uses`: the upload that is meant, if there is one."""
    uploaded, found = {module.file for module in modules}, dict[tuple[str, str], str | None]()
    for module in modules:
        for used in module.uses:
            near = posixpath.join(posixpath.dirname(module.file), used.replace("\\", "/"))
            found[module.file, used] = (
                path if (path := posixpath.normpath(near)) in uploaded else None
            )
    # Files that were picked one by one have lost their folders.
    exact = set(found.values())
    spare = {
        base_name(name): name for name in sorted(uploaded) if "/" not in name or name not in exact
    }
    for (file, used), name in found.items():
        if name is None and (name := spare.get(base_name(used))) != file:
            found[file, used] = name
    return found


def role_by_prefix(id: str) -> Role:
    return next((role for prefix, role in _PREFIXES.items() if id.startswith(prefix)), "other")


def screen_modules(files: Sequence[tuple[str, bytes]]) -> None:
    """Refuses too many values or elements before any is built."""
    most = []
    for file, content in files:
        scanned = ascii_view(content)
        with naming(file):
            check_values(scanned, b",[{" + max(b"\n", b"\r", key=scanned.count))
        most.append(most_entries(content))
    # A scan cannot tell a key from quoted text, so it only spares most files the exact count.
    if sum(most) <= MAX_ELEMENTS:
        return
    elements = 0
    for file, content in compress(files, most):
        with naming(file):
            for key in top_keys(content):
                elements += key != "module"
                check_elements(elements)


def read_modules(files: Sequence[tuple[str, bytes]]) -> list[ModuleFile]:
    """Files that use others come first, each followed by those it uses."""
    screen_modules(files)
    modules = {}
    for at, (file, content) in enumerate(files):
        with naming(file):
            modules[str(at)] = _read(relative_name(file), content)
    named: dict[str, list[str]] = {}
    for key, module in modules.items():
        named.setdefault(module.file, []).append(key)
    found = used_files(modules.values())
    uses = {
        key: [k for used in module.uses for k in named.get(found[module.file, used] or "", ())]
        for key, module in modules.items()
    }
    used = {key for keys in uses.values() for key in keys}
    ordered: dict[str, None] = {}
    for top in sorted(modules, key=lambda key: (key in used, not uses[key])):
        if top not in ordered:
            ordered |= dict.fromkeys(reach([top], uses.__getitem__))
    return [modules[key] for key in ordered]


def _read(file: str, content: bytes) -> ModuleFile:
    entries = [(key, entry) for entry in parse_yaml(content) for key in entry]
    if not any(_is_gsn(key, entry[key]) for key, entry in entries):
        raise unreadable(
            "The file is not SACM XML, gsn2x YAML or TEA JSON: it holds no assurance case.",
            next_action="Upload a file in one of those formats.",
        )
    headers = [(key, entry) for key, entry in entries if _is_header(key, entry[key])]
    if headers[1:]:
        key, entry = headers[1]
        raise entry.fault(key, "is the file's second; give each module its own file")
    header = next((entry.section(key) for key, entry in headers), Fields())
    for old, new in _META.items():
        if old in header:
            header.setdefault(new, header.pop(old))
    elements = [
        (entry.writable(key, key), entry.line(key), entry.section(key))
        for key, entry in entries
        if not _is_header(key, entry[key])
    ]
    return ModuleFile(file, header, header.texts("uses"), elements)


def _is_header(key: str, body: object) -> bool:
    is_meta = key == "meta" and isinstance(body, Fields) and ELEMENT_KEYS.isdisjoint(body)
    return key == "module" or is_meta


def _is_gsn(key: str, body: object) -> bool:
    """Almost any text is YAML, so a capital letter alone does not make an element."""
    if not isinstance(body, Fields):
        return bool(re.fullmatch(rf"({'|'.join(_PREFIXES)})[0-9][\w.]*", key))
    if _is_header(key, body):
        return "name" in body or "moduleName" in body
    if role_by_prefix(key) == "other":
        return not ELEMENT_KEYS.isdisjoint(body.keys() - {"text"})
    return not body or not ELEMENT_KEYS.isdisjoint(body) or _is_gsn(key, None)
