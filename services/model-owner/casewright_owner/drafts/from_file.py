"""Staging what a file changes."""

from sqlalchemy import Connection

from casewright_owner.cases import versions
from casewright_owner.cases.catalogue import base_name
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.drafts.authorship import find_group, require_authorship
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staging import staged
from casewright_owner.drafts.withdrawing import emptied
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import drafts
from casewright_wire.messages.snapshots import AppendFile


@handles(drafts.StageFile, in_turn=True)
async def stage_file(work: Work, call: drafts.StageFile) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        by, name = revision.by, base_name(call.files[0])

        def load(db: Connection) -> tuple[StoredDocument, HeldGroup | None]:
            if call.base_version > by.case.accepted_version:
                raise versions.no_such_version(by.case, call.base_version)
            own = find_group(db, by, call.group_id) if call.group_id else None
            return versions.document(db, by.case, call.base_version), own

        base, group = await work.owner.database.read(load)
        summary = f"What {name} changes, compared with version {call.base_version}."
        if group:
            require_authorship(by, group)
            revision.group_id = group.id
            told = call.model_dump(include={"title", "rationale"}, exclude_defaults=True)
            revision.change(group, summary=summary, **told)
            source = await emptied(work.owner, revision)
        else:
            title = call.title or f"Changes in {name}"
            group = revision.begin(title=title, summary=summary, rationale=call.rationale)
            revision.group_id, source = group.id, SnapshotSource.of(work.owner, by.case)
        request = AppendFile(
            files=call.files,
            base=await base.load(work.owner),
            group=group.id,
            author=group.token_id or group.author,
            counters=by.case.counters,
        )
        return staged(revision, await source.send(request))

    return await revise(work, call, "replaced" if call.group_id else "begun", decide)
