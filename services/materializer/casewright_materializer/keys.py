"""Snapshot keys. A candidate that never committed shares case and revision, but not the digest."""

from hashlib import sha256

import rfc8785

from casewright_wire.messages.snapshots import Document


def key_of(case_id: str, revision: int, *history: bytes) -> str:
    digest = sha256(b"".join(sha256(part).digest() for part in history))
    return f"{case_id}:{revision}:{digest.hexdigest()}"


def version_key(case_id: str, revision: int, document: Document) -> str:
    return key_of(case_id, revision, document.content, rfc8785.dumps(document.id_map))
