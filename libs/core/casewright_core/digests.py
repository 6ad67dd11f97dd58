"""Digests as they appear in plans, receipts and the audit log."""

import hashlib
from typing import Any

import rfc8785


def digest(content: bytes) -> str:
    return "sha256:" + hashlib.sha256(content).hexdigest()


def digest_json(value: Any) -> str:
    """The digest of a JSON value's RFC 8785 form."""
    return digest(rfc8785.dumps(value))
