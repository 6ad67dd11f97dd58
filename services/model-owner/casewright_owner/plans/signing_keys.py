"""The public halves of the keys that the gate has signed with. Only the last may still sign."""

from datetime import datetime

from sqlalchemy import JSON, Column, Connection, Table, select

from casewright_core.approval.keys import KeyEntry
from casewright_core.refusal import Refusal
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.tables import SERIAL, audit, metadata, required
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.messages import commits

signing_keys = Table(
    "signing_keys",
    metadata,
    Column("position", SERIAL, primary_key=True),
    *required(JSON, "record"),
)


def listed(db: Connection) -> list[KeyEntry]:
    query = select(signing_keys.c.record).order_by(signing_keys.c.position)
    return [KeyEntry(**record) for record in db.scalars(query)]


def add(db: Connection, entry: KeyEntry) -> None:
    db.execute(signing_keys.insert(), {"record": entry.model_dump(mode="json")})


def enrol(db: Connection, public_key: str, now: datetime) -> list[KeyEntry]:
    """Records the key if it is the first, and refuses it unless it is the latest."""
    entry = KeyEntry(public_key=public_key, since=now, how="first")
    if not listed(db):
        # Earlier releases signed without recording their key.
        used = set(db.scalars(select(text_in(audit.c.entry, "receipt", "key_id")).distinct())) - {
            None
        }
        if used and entry.id not in used:
            raise _not_current(entry.id, min(used))
        entry.how = "replaced" if used - {entry.id} else "first"
        add(db, entry)
    return require_current(db, entry.id)


def require_current(db: Connection, id: str) -> list[KeyEntry]:
    if (keys := listed(db)) and keys[-1].id != id:
        raise _not_current(id, keys[-1].id)
    return keys


def _not_current(id: str, expected: str) -> Refusal:
    return Refusal(
        "internal-error",
        f"The gate has the signing key {id}, but this database's is {expected}.",
        "Ask the operator to put that key back or, if it is lost, to run "
        "`casewright rotate-key --lost`.",
    )


@handles(commits.EnrolKey, counted=False)
async def enrol_key(work: Work, call: commits.EnrolKey) -> commits.Keys:
    database = work.owner.database
    # A write takes the whole site's lock, and only the very first call needs it.
    run = database.read if await database.read(listed) else database.write
    return commits.Keys(keys=await run(lambda db: enrol(db, call.public_key, work.owner.clock())))
