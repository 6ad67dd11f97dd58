"""Bringing a database, and the file store that goes with it, up to this release."""

import hashlib
import secrets

from sqlalchemy import Connection, func, inspect, select

from casewright_core.refusal import Refusal
from casewright_owner.kernel import files, schema
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.kernel.tables import cases, file_store
from casewright_owner.settings import Settings


def upgrade(db: Connection, settings: Settings) -> FileStore:
    store = store_of(db, settings) or FileStore(settings, _first_folder(db, settings))
    schema.migrate(db, store)
    return store


def store_of(db: Connection, settings: Settings) -> FileStore | None:
    """None for a database that has none yet."""
    if not inspect(db).has_table(file_store.name):
        return None
    return FileStore(settings, files.folder_of(db))


def new_folder() -> str:
    return secrets.token_hex(8)


def _first_folder(db: Connection, settings: Settings) -> str:
    some_case = inspect(db).has_table(cases.name) and db.scalar(select(func.min(cases.c.id)))
    if not some_case:
        return new_folder()
    if db.dialect.name == "postgresql":
        _require_lasting_store(settings)
    # The same at each attempt, so that a migration that was killed leaves no second copy behind.
    return hashlib.sha256(f"{db.engine.url} {some_case}".encode()).hexdigest()[:16]


def _require_lasting_store(settings: Settings) -> None:
    """An owner on PostgreSQL once kept no file, so its data directory may be a temporary one."""
    in_use = any((settings.data / name).exists() for name in ("serve.lock", "signing-key.pem"))
    if not (settings.store or in_use):
        raise Refusal(
            "invalid-request",
            "This release moves the file of every version out of the database, and nothing shows "
            f"that {settings.data} will outlast this process. Nothing was changed.",
            "Set CASEWRIGHT_STORE to a lasting folder that every model-owner shares, or a bucket.",
        )
