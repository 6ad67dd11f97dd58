"""Snapshot keys. A candidate that never committed shares case and revision, but not the digest."""

from hashlib import sha256

import msgspec


def key_of(case_id: str, revision: int, *history: bytes) -> str:
    digest = sha256(b"".join(sha256(part).digest() for part in history))
    return f"{case_id}:{revision}:{digest.hexdigest()}"


def version_key(case_id: str, revision: int, digest: str, id_map: dict[str, str]) -> str:
    return key_of(case_id, revision, digest.encode(), msgspec.json.encode(id_map, order="sorted"))
