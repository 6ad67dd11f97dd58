"""Changes that mostly leave a file well formed, so that they get past its parser to our code."""

import io
import re
import zipfile
from contextlib import suppress

_VALUE = re.compile(rb'"[^"\n]{0,200}"|[\w.-]+|\[[^][]*\]|\{[^{}]*\}|<[^<>]*/>')
_ODD = [
    *(b'""', b"null", b"true", b"[]", b"{}", b"[[]]", b"[{}]", b"[null]", b"-1", b"0", b"1e999"),
    *(b'"/"', b'"//@"', b'"#"', b'" "', b'"\\ud800"', b'"\\u0000"', b'"999999999999"', b'"-1"'),
    *('"²"'.encode(), b'"' + b"9" * 5_000 + b'"', b"9" * 5_000, b'"{a}"', b'"a -> b"', b'"NaN"'),
]


def mutated(content, chance, of_bytes):
    """`of_bytes` makes a change that knows nothing of the format."""
    if content.startswith(b"PK") and chance.random() < 0.9:
        with suppress(Exception):
            return _in_archive(content, chance, of_bytes)
    lines, values = content.splitlines(keepends=True), list(_VALUE.finditer(content))
    way = chance.random()
    if way < 0.15 or not values:
        return of_bytes(content)
    if way < 0.4:
        at, other = (chance.randrange(len(lines)) for _ in range(2))
        lines[at : at + chance.choice([0, 1, 1, 3])] = lines[
            other : other + chance.choice([0, 1, 3])
        ]
        return b"".join(lines)
    old = chance.choice(values)
    alike = [value[0] for value in values if value[0][:1] == old[0][:1]]
    return (
        content[: old.start()] + chance.choice(_ODD if way < 0.6 else alike) + content[old.end() :]
    )


def _in_archive(content, chance, of_bytes):
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    name = chance.choice(sorted(parts))
    parts[name] = mutated(parts[name], chance, of_bytes)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return packed.getvalue()
