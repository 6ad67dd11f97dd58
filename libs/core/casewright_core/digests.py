"""Digests as they appear in plans, receipts and the audit log."""

import hashlib
from typing import Any

import rfc8785

_WHOLE = 1_000


def digest(content: bytes) -> str:
    return spelled(hashlib.sha256(content).hexdigest())


def spelled(hexadecimal: str) -> str:
    return "sha256:" + hexadecimal


def digest_json(value: Any) -> str:
    """The digest of a JSON value's RFC 8785 form."""
    return digest(rfc8785.dumps(value))


def abridged(text: str) -> str:
    """A text in bounded space. Two are equal when the texts are."""
    if len(text) <= _WHOLE:
        return text
    return f"{text[: _WHOLE // 4]}… ({len(text):,} characters, {digest(text.encode())})"
