"""The gate's signing key."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from casewright_core.refusal import Refusal
from casewright_gate.settings import Settings


def load_key(settings: Settings) -> Ed25519PrivateKey:
    path = settings.signing_key or settings.data / "signing-key.pem"
    if not settings.signing_key and not path.exists():
        _create(path)
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), None)
    except (OSError, ValueError, TypeError) as error:
        raise _unusable(path, str(error)) from error
    if not isinstance(key, Ed25519PrivateKey):
        raise _unusable(path, "it is not an Ed25519 key")
    return key


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    with NamedTemporaryFile(dir=path.parent) as written:
        written.write(pem)
        written.flush()
        os.fsync(written.fileno())
        # A link appears whole or not at all, so replicas that start together agree on one key.
        with suppress(FileExistsError):
            os.link(written.name, path)


def _unusable(path: Path, cause: str) -> Refusal:
    return Refusal(
        "invalid-request",
        f"The signing key {path} cannot be used: {cause}",
        "Restore it from a backup: receipts signed so far verify against that key alone.",
    )
