"""Forgetting the evidence files that nothing names. The file store then prunes them as unnamed."""

import re
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, select

from casewright_core.timestamps import written
from casewright_owner.drafts import groups
from casewright_owner.evidence import store
from casewright_owner.evidence.store import evidence_files
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.timers import regularly
from casewright_owner.plans import store as plans

UNNAMED_LIFE = timedelta(days=30)
_DIGEST = re.compile("sha256:[0-9a-f]{64}")


@regularly("evidence files")
async def _prune(owner: Owner, reached: datetime) -> None:
    before = written(reached - UNNAMED_LIFE)
    old = select(evidence_files.c.case_id).filter_by(accepted=False).distinct()
    query = old.where(evidence_files.c.uploaded_at < before)
    for case_id in await owner.database.read(lambda db: list(db.scalars(query))):
        await owner.database.write(partial(_forget, case_id=case_id, before=before), case_id)


def _forget(db: Connection, case_id: str, before: str) -> None:
    # A plan for a revised file has no group that would name its files.
    if plans.any_open(db, case_id):
        return
    columns = evidence_files.c.digest, evidence_files.c.uploaded_at
    waiting = dict(db.execute(select(*columns).filter_by(case_id=case_id, accepted=False)).all())
    # In any step, since a group may be promoted without the later one that replaces its file.
    staged = (
        d for batch in groups.active_batches(db, case_id) for d in _DIGEST.findall(batch.text)
    )
    recent = (digest for digest, at in waiting.items() if at >= before)
    kept = store.with_members(db, case_id, {*staged, *recent})
    store.forget(db, case_id, waiting.keys() - kept)
