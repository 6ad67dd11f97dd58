"""Which schema a database has, and bringing it to this release's."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.kernel.file_store import FileStore


def revision_of(db: Connection) -> str | None:
    """None for a database that Casewright has never opened."""
    return MigrationContext.configure(db).get_current_revision()


def require_known(revision: str, holder: str) -> None:
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    if revision not in {script.revision for script in scripts}:
        raise Refusal(
            "invalid-request",
            f"{holder} was written by a newer Casewright (schema {revision[:40]}).",
            "Upgrade Casewright, or restore a backup made by this release.",
        )


def migrate(db: Connection, store: FileStore, to: str = "head") -> None:
    """Within the caller's transaction, so that a migration is whole or absent."""
    if revision := revision_of(db):
        require_known(revision, "The database")
    command.upgrade(_config(connection=db, store=store), to)


def _config(**attributes: object) -> Config:
    config = Config(attributes=attributes)
    config.set_main_option("script_location", "casewright_owner.kernel:migrations")
    return config
