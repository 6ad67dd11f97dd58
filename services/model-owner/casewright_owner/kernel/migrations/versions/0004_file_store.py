"""Files and id maps move from the database to the file store, and plans are compressed.

Every file is on disk before this transaction commits. Until then the database is as it was.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import rfc8785
import sqlalchemy as sa
import zstandard
from alembic import context, op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    db, store = op.get_bind(), context.config.attributes["store"]
    store.create()
    place = op.create_table("file_store", sa.Column("folder", sa.Text(), primary_key=True))
    db.execute(place.insert(), {"folder": store.folder})
    files = op.create_table(
        "files",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("unnamed_since", sa.Text()),
    )
    op.create_table(
        "discarded_files",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("since", sa.Text(), nullable=False),
    )
    kept: set[str] = set()

    def keep(packed: bytes) -> str:
        hashed = hashlib.sha256()
        for chunk in zstandard.ZstdDecompressor().read_to_iter(packed):
            hashed.update(chunk)
        if (digest := f"sha256:{hashed.hexdigest()}") not in kept:
            store.write(digest, [packed])
            db.execute(files.insert(), {"digest": digest})
            kept.add(digest)
        return digest

    def document(packed: bytes, id_map: dict[str, str]) -> dict[str, str]:
        ids = zstandard.compress(rfc8785.dumps(id_map))
        return {"digest": keep(packed), "id_map_digest": keep(ids)}

    op.drop_index("plans_by_case", "plans")
    for name in ("versions", "originals", "plans"):
        op.rename_table(name, f"old_{name}")
    versions, originals, plans = _create_tables()
    for row in _rows(db, "old_versions"):
        row |= document(row.pop("packed"), row.pop("id_map"))
        # Its plan has them too.
        del row["changes"]
        db.execute(versions.insert(), row)
    for row in _rows(db, "old_originals"):
        row["digest"] = keep(row.pop("packed"))
        db.execute(originals.insert(), row)
    for row in _rows(db, "old_plans"):
        pending, packed = json.loads(row["pending"]), row.pop("packed")
        id_map = pending.pop("id_map")
        if packed:
            row |= document(packed, id_map)
        else:
            pending |= {"touches": [], "consequences": {}}
        row["pending"] = zstandard.compress(json.dumps(pending).encode())
        row["plan"] = row["plan"] and zstandard.compress(row["plan"].encode())
        db.execute(plans.insert(), row)
    for name in ("versions", "originals", "plans"):
        op.drop_table(f"old_{name}")


def _rows(db: sa.Connection, name: str) -> Iterator[dict[str, Any]]:
    """One at a time, since each may hold a whole file."""
    table = sa.Table(name, sa.MetaData(), autoload_with=db)
    for key in db.execute(sa.select(*table.primary_key)).mappings().all():
        yield dict(db.execute(sa.select(table).filter_by(**key)).mappings().one())


def _create_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    def case(*, key: bool) -> sa.Column[str]:
        cases = sa.ForeignKey("cases.id")
        return sa.Column("case_id", sa.Text(), cases, primary_key=key, nullable=False)

    def file(name: str, *, nullable: bool = False) -> sa.Column[str]:
        files = sa.ForeignKey("files.digest")
        return sa.Column(name, sa.Text(), files, nullable=nullable, index=True)

    versions = op.create_table(
        "versions",
        case(key=True),
        sa.Column("version", sa.Integer(), primary_key=True),
        sa.Column("based_on", sa.Integer()),
        sa.Column("authors", sa.JSON(), nullable=False),
        file("digest"),
        file("id_map_digest"),
        sa.Column("sequence", sa.Integer()),
    )
    originals = op.create_table(
        "originals",
        case(key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        file("digest"),
    )
    plans = op.create_table(
        "plans",
        sa.Column("id", sa.Text(), primary_key=True),
        case(key=False),
        sa.Column("expires_at", sa.Text(), nullable=False),
        sa.Column("pending", sa.LargeBinary(), nullable=False),
        sa.Column("plan", sa.LargeBinary()),
        sa.Column("receipt", sa.Text()),
        file("digest", nullable=True),
        file("id_map_digest", nullable=True),
    )
    op.create_index("plans_by_case", "plans", ["case_id"])
    return versions, originals, plans
