"""The gate's signing key."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from casewright_core.approval.receipts import key_id
from casewright_core.refusal import Refusal
from casewright_gate.settings import Settings
from casewright_wire.files import created


def load_key(settings: Settings) -> Ed25519PrivateKey:
    path = _path(settings)
    if not settings.signing_key:
        _keep_unless_present(path, _pem(Ed25519PrivateKey.generate()))
    return read(path)


def current(settings: Settings) -> Ed25519PrivateKey:
    """Read for each use, so that a rotation needs no restart."""
    return read(_path(settings))


def id_in_place(settings: Settings) -> str | None:
    with suppress(Refusal):
        return key_id(current(settings).public_key())
    return None


@contextmanager
def successor(settings: Settings) -> Iterator[Ed25519PrivateKey]:
    """A new key, which takes the old one's place unless the block fails.

    It is on disk before anything names it, and an interrupted change goes on with the same one.
    """
    path = _path(settings)
    waiting = path.with_name(f"{path.name}.next")
    _keep_unless_present(waiting, _pem(Ed25519PrivateKey.generate()))
    yield read(waiting)
    waiting.replace(path)


def exported(settings: Settings) -> str:
    """For a backup."""
    path = _path(settings)
    if not path.exists():
        raise Refusal(
            "not-found",
            f"There is no signing key at {path.absolute()}.",
            "Name the gate's directory with --data, or give --without-key and keep the key apart.",
        )
    return _pem(read(path))


def adopt(settings: Settings, pem: str) -> None:
    """From a backup."""
    path = _path(settings)
    _keep_unless_present(path, pem)
    if _pem(read(path)) != pem:
        detail = f"{path} is another key than the backup's, and restore overwrites nothing."
        raise Refusal("already-exists", detail, "Move it away, or restore into a new directory.")


def _path(settings: Settings) -> Path:
    return settings.signing_key or settings.data / "signing-key.pem"


def _pem(key: Ed25519PrivateKey) -> str:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


def read(path: Path) -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), None)
    except (OSError, ValueError, TypeError) as error:
        raise _unusable(path, str(error)) from error
    if not isinstance(key, Ed25519PrivateKey):
        raise _unusable(path, "it is not an Ed25519 key")
    return key


def _keep_unless_present(path: Path, pem: str) -> None:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Of replicas that start together, one makes the key and the others read it.
        with suppress(FileExistsError), created(path) as file:
            file.write(pem.encode())


def _unusable(path: Path, cause: str) -> Refusal:
    return Refusal(
        "invalid-request",
        f"The signing key {path} cannot be used: {cause}",
        "Restore it from a backup or, if it is lost, run `casewright rotate-key --lost`.",
    )
