"""The keys that a server has signed with, each vouched for by the one before it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import Field

from casewright_core.approval.receipts import Signed, key_id
from casewright_core.timestamps import Timestamp


def public_pem(key: Ed25519PublicKey) -> bytes:
    pem = serialization.Encoding.PEM
    return key.public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)


def public_key_in(pem: bytes) -> Ed25519PublicKey | None:
    try:
        key = serialization.load_pem_public_key(pem)
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, Ed25519PublicKey) else None


class KeyEntry(Signed):
    """One key. If it came by rotation, the key before it has signed this."""

    public_key: str = Field(description="In PEM form.")
    since: Timestamp
    how: Literal["first", "rotated", "replaced"] = Field(
        description="`replaced` is a break: the key before was lost, and vouches for nothing."
    )

    @classmethod
    def rotated(cls, old: Ed25519PrivateKey, new: Ed25519PublicKey, now: datetime) -> Self:
        return cls(public_key=public_pem(new).decode(), since=now, how="rotated").signed(old)

    @property
    def id(self) -> str:
        key = public_key_in(self.public_key.encode())
        return key_id(key) if key else ""


@dataclass(frozen=True)
class KeyChain:
    """Oldest first."""

    entries: list[KeyEntry]

    def key(self, place: int) -> Ed25519PublicKey | None:
        return public_key_in(self.entries[place].public_key.encode())

    def place_of(self, id: str) -> int | None:
        return next((place for place, each in enumerate(self.entries) if each.id == id), None)

    def first_forged(self) -> KeyEntry | None:
        """The first that says it came by rotation, and that the key before did not sign."""
        for place, entry in enumerate(self.entries):
            earlier = self.key(place - 1) if place else None
            if entry.how == "rotated" and not (earlier and entry.is_signed_by(earlier)):
                return entry
        return None

    def breaks_after(self, place: int) -> list[KeyEntry]:
        return [each for each in self.entries[place + 1 :] if each.how != "rotated"]
