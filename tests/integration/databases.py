"""Looking into either kind of database from outside the product."""

from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine

import casewright_owner.features  # noqa: F401 (declares the tables)
from casewright_owner.kernel.tables import metadata
from tests.integration.postgres import shared_postgres

KINDS = ["sqlite", "postgresql"]


def new_database(kind):
    """What to set CASEWRIGHT_DATABASE to."""
    return shared_postgres().new_database() if kind == "postgresql" else None


@contextmanager
def database(holder):
    """A transaction on the database of anything that has `data` and `database`."""
    url = holder.database or f"sqlite:///{holder.data}/casewright.db"
    with create_engine(url, poolclass=NullPool).begin() as connection:
        yield connection


def dump(holder):
    """Every row, by table."""
    with database(holder) as db:
        return {
            name: sorted((tuple(row) for row in db.execute(table.select())), key=repr)
            for name, table in metadata.tables.items()
        }
