"""Verifying an audit bundle, or the package around one, with no server."""

from collections import Counter
from dataclasses import dataclass
from typing import BinaryIO, Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pydantic import ConfigDict

from casewright_core.approval.archive import Altered, Archive, parse
from casewright_core.approval.keys import KeyChain, KeyEntry, public_key_in, public_pem
from casewright_core.approval.package import CASE_FILE, Package
from casewright_core.approval.receipts import Signed, key_id
from casewright_core.approval.trail import Trail
from casewright_core.assessment.sign_offs import SignOff
from casewright_core.refusal import Refusal
from casewright_core.timestamps import Timestamp


class Manifest(Signed):
    """Signed at export, so that the log's end cannot be cut off unnoticed."""

    case_id: str
    entries: int
    head: str
    exported_at: Timestamp


class FullManifest(Manifest):
    """That of a package, or of a bundle from a server that has changed its key."""

    schema_version: Literal[2] = 2  # type: ignore[assignment]
    keys: list[KeyEntry]
    package: Package | None


class _AnyManifest(Signed):
    """Every format signs its manifest alike, so that none can be feigned to hide a change."""

    model_config = ConfigDict(extra="allow")

    schema_version: int = 1  # type: ignore[assignment]


class Unvouched(Exception):
    """It may be intact, but the trusted key does not vouch for the key that signed it."""


@dataclass(frozen=True)
class Verified:
    case_id: str
    versions: int
    entries: int
    key_id: str
    package: Package | None
    # How many verdicts and nonconformities the log holds.
    assessed: Counter[str]
    sign_offs: list[SignOff]
    # What is odd, though nothing was altered.
    remarks: list[str]


def verify(source: BinaryIO, public_key_pem: bytes | None) -> Verified:
    return verify_files(Archive.of_zip(source), public_key_pem)


def verify_files(files: Archive, public_key_pem: bytes | None) -> Verified:
    """With no key, the bundle's own is used, which shows only that it agrees with itself."""
    trusted = public_key_in(public_key_pem) if public_key_pem else None
    if public_key_pem and not trusted:
        detail = "The key is not an Ed25519 public key in PEM form."
        raise Refusal("invalid-request", detail, "Give the `public_key` of GET /signing-key.")
    manifest, keys = _manifest(files, trusted)
    package = manifest.package if isinstance(manifest, FullManifest) else None
    if package and (faults := _differences(files, package)):
        raise Altered(*faults)
    trail = Trail(files, keys, package)
    if (trail.entries, trail.head) != (manifest.entries, manifest.head):
        raise Altered(
            f"log.jsonl is not the log that was signed: it has {trail.entries} entries ending in "
            f"{trail.head}, the manifest {manifest.entries} ending in {manifest.head}."
        )
    if package and package.files.get(CASE_FILE) != trail.digests.get(package.version):
        raise Altered(f"{CASE_FILE} is not what was accepted as version {package.version}.")
    if added := files.unread():
        raise Altered(*(f"{name!r} was added to the bundle." for name in added))
    return Verified(
        manifest.case_id,
        len(trail.digests),
        trail.entries,
        manifest.key_id,
        package,
        trail.assessed,
        trail.sign_offs,
        [
            *map(_change_of_key, (each for each in keys.entries if each.how != "first")),
            *trail.remarks,
        ],
    )


def _manifest(files: Archive, trusted: Ed25519PublicKey | None) -> tuple[Manifest, KeyChain]:
    written = files.take("manifest.json")
    signed = parse(_AnyManifest, written, "manifest.json")
    own_pem = files.take("public-key.pem")
    own = public_key_in(own_pem)
    signer = next((key for key in (trusted, own) if key and signed.is_signed_by(key)), None)
    if (expected := trusted or own) is None:
        raise Altered("public-key.pem is not an Ed25519 public key.")
    foreign = Altered(f"manifest.json is not signed by the key {key_id(expected)}.")
    if signer is None or (signer is not expected and signed.schema_version == 1):
        raise foreign
    if own_pem != public_pem(signer):
        raise Altered("public-key.pem is not the key that signed this bundle.")
    if signed.schema_version == 1:
        manifest = parse(Manifest, written, "manifest.json")
        only = KeyEntry(public_key=own_pem.decode(), since=manifest.exported_at, how="first")
        return manifest, KeyChain([only])
    if signed.schema_version != 2:
        if signer is not expected:
            raise foreign
        raise Refusal(
            "unreadable-file",
            f"The bundle has schema_version {signed.schema_version}, unknown to this release.",
            "Verify it with a later release of Casewright.",
        )
    full = parse(FullManifest, written, "manifest.json")
    keys = KeyChain(full.keys)
    if (place := keys.place_of(key_id(expected))) is None or keys.entries[-1].id != key_id(signer):
        raise foreign
    if forged := keys.first_forged():
        raise Altered(f"The key {forged.id} was not handed over by the key before it.")
    if breaks := keys.breaks_after(place):
        # Anyone at all can say that a key was lost, and that theirs is the next.
        raise Unvouched(
            f"{_change_of_key(breaks[-1])} So the key that you gave does not vouch for this. Get "
            "that later key from a source that you trust, and verify with it."
        )
    return full, keys


def _change_of_key(entry: KeyEntry) -> str:
    day = f"{entry.since:%Y-%m-%d}"
    if entry.how == "rotated":
        return f"On {day} the key before handed over to the key {entry.id}."
    return f"There is a break: on {day} a lost key was replaced by the key {entry.id}."


def _differences(files: Archive, package: Package) -> list[str]:
    faults = []
    for path, digest in package.files.items():
        try:
            if files.digest(path) != digest:
                faults.append(f"{path} was altered.")
        except Altered as fault:
            faults.append(str(fault))
    return faults + [f"{name!r} was added to the package." for name in files.unread()]
