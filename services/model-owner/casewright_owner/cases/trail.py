"""What an audit bundle is made of, in parts of bounded size.

The log and the versions only grow, so parts that are read at different times fit together.
"""

import json

import rfc8785
from sqlalchemy import Connection, select

from casewright_core.approval.package import Extent
from casewright_owner.cases import versions
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.tables import audit
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.messages import bundles, commits
from casewright_wire.messages.files import Compressed


def trail_of(db: Connection, by: Admitted) -> tuple[commits.Trail, list[StoredDocument]]:
    case, count = by.case, by.case.accepted_version
    last = select(audit.c.sequence, audit.c.hash).filter_by(case_id=case.id)
    entries, head = db.execute(last.order_by(audit.c.sequence.desc()).limit(1)).one()
    trail = commits.Trail(name=case.name, entries=entries, head=head, versions=count)
    return trail, [versions.document(db, case, n) for n in range(1, count + 1)]


def log_part(
    db: Connection, case_id: str, first: int, last: int, extent: Extent | None
) -> bundles.LogPart:
    wanted = audit.c.case_id == case_id, audit.c.sequence.between(first, last)
    lines, receipts = [], {}
    for entry in db.scalars(select(audit.c.entry).where(*wanted).order_by(audit.c.sequence)):
        lines.append(rfc8785.dumps(extent.shown(entry) if extent else entry) + b"\n")
        if receipt := entry["receipt"]:
            receipts[f"receipts/{receipt['version']}.json"] = json.dumps(receipt, indent=2).encode()
    return bundles.LogPart(lines=Compressed.of(b"".join(lines)), receipts=receipts)


@handles(commits.GetTrail)
async def get_trail(work: Work, _: commits.GetTrail) -> commits.Trail:
    trail, documents = await work.read(trail_of)
    # Once a download has begun it can only be cut off, with no word of why.
    for document in documents:
        await document.parts(work.owner)
    return trail


@handles(bundles.ReadLog, counted=False)
async def read_log(work: Work, call: bundles.ReadLog) -> bundles.LogPart:
    return await work.read(
        lambda db, by: log_part(db, by.case.id, call.first, call.last, call.extent)
    )


@handles(bundles.ReadVersion, counted=False)
async def read_version(work: Work, call: bundles.ReadVersion) -> bundles.VersionPart:
    document = await work.read(lambda db, by: versions.document(db, by.case, call.version))
    file, id_map = await document.parts(work.owner)
    return bundles.VersionPart(file=file, id_map=id_map)
