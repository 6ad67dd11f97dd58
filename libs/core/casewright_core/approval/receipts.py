"""Ed25519 signatures over statements in their RFC 8785 form."""

import base64
import binascii
from typing import Literal, Self

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, ConfigDict

from casewright_core.digests import digest
from casewright_core.timestamps import Timestamp


def key_id(key: Ed25519PublicKey) -> str:
    return digest(key.public_bytes_raw())


class Signed(BaseModel):
    """The signature, in base64, covers every other field."""

    model_config = ConfigDict(extra="forbid")

    schema_version: Literal[1] = 1
    key_id: str = ""
    signature: str = ""

    def _statement(self) -> bytes:
        """As it was written, so that fields added later leave old signatures good."""
        written = self.model_dump(mode="json", exclude={"signature"}, exclude_unset=True)
        return rfc8785.dumps(written)

    def signed(self, key: Ed25519PrivateKey) -> Self:
        # Defaults will be written too, so they must count as set.
        named = self.model_validate(self.model_dump() | {"key_id": key_id(key.public_key())})
        signature = base64.b64encode(key.sign(named._statement())).decode()
        return named.model_copy(update={"signature": signature})

    def is_signed_by(self, key: Ed25519PublicKey) -> bool:
        try:
            key.verify(base64.b64decode(self.signature, validate=True), self._statement())
        except (InvalidSignature, binascii.Error, ValueError):
            return False
        return True


class Delegation(BaseModel):
    """The standing approval under which a token applied a plan."""

    id: str
    granted_by: str
    token_id: str
    token_name: str


class Receipt(Signed):
    """Proof that a person approved one plan, and which version that made."""

    case_id: str
    plan_digest: str
    version: int
    result_digest: str
    approver: str
    approved_at: Timestamp
    # When set, the approver gave this in advance and did not see the plan.
    standing_approval: Delegation | None = None
