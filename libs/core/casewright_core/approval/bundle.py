"""The audit bundle: every version, the log and the receipts in one zip, checkable offline."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, BinaryIO, TypeVar

import rfc8785
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pydantic import BaseModel, ConfigDict, ValidationError

from casewright_core.approval.audit import AuditEntry, entry_hash
from casewright_core.approval.receipts import Receipt, Signed, key_id
from casewright_core.digests import digest
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_core.timestamps import Timestamp

M = TypeVar("M", bound=BaseModel)
_LARGEST_MEMBER = 4 * MAX_FILE_BYTES


class Manifest(Signed):
    """Signed at export, so that the log's end cannot be cut off unnoticed."""

    case_id: str
    entries: int
    head: str
    exported_at: Timestamp


class _AnyManifest(Signed):
    """Every format signs its manifest alike, so that none can be feigned to hide a change."""

    model_config = ConfigDict(extra="allow")

    schema_version: int = 1  # type: ignore[assignment]


class Altered(Exception):
    """The bundle is not what the key's holder exported. The message names the first difference."""


@dataclass(frozen=True)
class Verified:
    case_id: str
    versions: int
    entries: int
    key_id: str


def public_pem(key: Ed25519PublicKey) -> bytes:
    pem = serialization.Encoding.PEM
    return key.public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)


def verify(source: BinaryIO, public_key_pem: bytes | None) -> Verified:
    """With no key, the bundle's own is used, which shows only that it agrees with itself."""
    files = _Files(source)
    written = files.take("manifest.json")
    signed = _parse(_AnyManifest, written, "manifest.json")
    own_key = files.take("public-key.pem")
    key = _key(public_key_pem or own_key)
    if key is None and public_key_pem:
        detail = "The key is not an Ed25519 public key in PEM form."
        raise Refusal("invalid-request", detail, "Give the `public_key` of GET /signing-key.")
    if key is None:
        raise Altered("public-key.pem is not an Ed25519 public key.")
    if not signed.is_signed_by(key):
        raise Altered(f"manifest.json is not signed by the key {key_id(key)}.")
    if own_key != public_pem(key):
        raise Altered("public-key.pem is not the key that signed this bundle.")
    if signed.schema_version != 1:
        raise Refusal(
            "unreadable-file",
            f"The bundle has schema_version {signed.schema_version}, unknown to this release.",
            "Verify it with a later release of Casewright.",
        )
    manifest = _parse(Manifest, written, "manifest.json")
    head, latest, sequence = None, None, 0
    for sequence, line in enumerate(files.lines("log.jsonl"), 1):
        name = f"Log entry {sequence}"
        entry = _parse(AuditEntry, line, name)
        if not _hashes_to(line, entry.hash):
            raise Altered(f"{name} does not match its hash.")
        if (entry.sequence, entry.previous_hash) != (sequence, head):
            raise Altered(f"{name} does not follow the entry before it.")
        if entry.version is not None:
            _check_version(files, entry, latest, key)
            latest = entry
        head = entry.hash
    if (sequence, head) != (manifest.entries, manifest.head):
        raise Altered(
            f"log.jsonl is not the log that was signed: it has {sequence} entries ending in "
            f"{head}, the manifest {manifest.entries} ending in {manifest.head}."
        )
    if files.unread:
        raise Altered(f"{files.unread[0]!r} was added to the bundle.")
    return Verified(manifest.case_id, (latest and latest.version) or 0, sequence, key_id(key))


def _hashes_to(line: bytes, expected: str) -> bool:
    """Only the canonical spelling counts: a repeated key could show a reader something else."""
    try:
        entry = json.loads(line)
        return rfc8785.dumps(entry) == line and entry_hash(entry) == expected
    except ValueError:
        return False


def _check_version(
    files: "_Files", entry: AuditEntry, previous: AuditEntry | None, key: Ed25519PublicKey
) -> None:
    number, name = entry.version, f"Log entry {entry.sequence}"
    for path, expected in (
        (f"versions/{number}.xml", entry.result_digest),
        (f"versions/{number}.ids.json", entry.id_map_digest),
    ):
        if digest(files.take(path)) != expected:
            raise Altered(f"{path} is not what was accepted as version {number}.")
    if previous is None and number == 1:
        return
    path, plan = f"receipts/{number}.json", entry.plan
    receipt = _parse(Receipt, files.take(path), path)
    if not receipt.is_signed_by(key):
        raise Altered(f"{path} is not signed by the key {key_id(key)}.")
    if plan is None or previous is None or plan.digest() != receipt.plan_digest:
        raise Altered(f"{name} does not hold the plan that {path} approves.")
    claims = {
        "receipt": (entry.receipt, receipt),
        "case": (entry.case_id, receipt.case_id),
        "version": (number, receipt.version),
        "approver": ((entry.approver, entry.actor), (receipt.approver, receipt.approver)),
        "time": (entry.at, receipt.approved_at),
        "plan": (entry.plan_digest, receipt.plan_digest),
        "result": (entry.result_digest, plan.result_digest),
        "baseline": (
            (previous.version, previous.result_digest, entry.project_state_digest),
            (plan.accepted_version, plan.project_state_digest, plan.project_state_digest),
        ),
        "sources": (entry.sources, sorted({group.source for group in entry.groups})),
        "groups": ({group.id: group.digest() for group in entry.groups}, plan.group_digests),
    }
    for what, (logged, signed) in claims.items():
        if logged != signed:
            raise Altered(f"{name} differs in its {what} from what {path} approves.")


def _key(pem: bytes) -> Ed25519PublicKey | None:
    try:
        key = serialization.load_pem_public_key(pem)
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, Ed25519PublicKey) else None


def _parse(model: type[M], content: bytes, name: str) -> M:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        raise Altered(f"{name} is not in the form that Casewright writes.") from error


class _Files:
    """The zip's members, each to be read exactly once."""

    def __init__(self, source: BinaryIO) -> None:
        try:
            self._archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile as error:
            action = "Give the file that `casewright export --bundle` saved."
            raise Refusal("unreadable-file", "The bundle is not a zip file.", action) from error
        self.unread = [name for name in self._archive.namelist() if not name.endswith("/")]

    def take(self, name: str) -> bytes:
        with self._open(name) as member:
            if self._archive.getinfo(name).file_size > _LARGEST_MEMBER:
                raise Altered(f"{name} is larger than anything Casewright writes.")
            return member.read()

    def lines(self, name: str) -> Iterator[bytes]:
        """One that is longer than any that Casewright writes comes cut, and so does not parse."""
        with self._open(name) as member:
            while line := member.readline(_LARGEST_MEMBER):
                yield line.removesuffix(b"\n")

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self.unread:
            raise Altered(f"{name} is missing.")
        self.unread.remove(name)
        try:
            with self._archive.open(name) as member:
                yield member
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise Altered(f"{name} is damaged.") from error
