"""Taking in an evidence file. Its pieces wait in the file store, so any replica can take each."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from casewright_core.evidence.files import EvidenceFile
from casewright_core.evidence.folders import read_listing
from casewright_core.evidence.kinds import HEAD_BYTES, kind_of
from casewright_core.evidence.outcome import first_few, one_line
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.drafts.revision import Revision
from casewright_owner.drafts.staging import append, batch_of
from casewright_owner.evidence import issues, store
from casewright_owner.evidence.judging import Judge
from casewright_owner.kernel import files
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles, until_unraced
from casewright_owner.snapshots.reading import draft_error_in
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.bus import Done
from casewright_wire.messages import evidence as messages
from casewright_wire.messages.files import PIECE_BYTES

_LONGEST_NAME = 200


def _piece_name(
    call: messages.PutPiece | messages.AbandonUpload | messages.FinishUpload, index: int
) -> str:
    return f"{call.case_id}.{call.upload_id}.{index}"


@handles(messages.PutPiece, counted=False)
async def put_piece(work: Work, call: messages.PutPiece) -> Done:
    await work.admit()
    put = work.owner.store.put_incoming
    await files.in_thread(partial(put, _piece_name(call, call.index), call.piece))
    return Done()


@handles(messages.AbandonUpload, counted=False)
async def abandon_upload(work: Work, call: messages.AbandonUpload) -> Done:
    await work.admit()
    await _delete_pieces(work.owner, call)
    return Done()


async def _delete_pieces(
    owner: Owner, call: messages.AbandonUpload | messages.FinishUpload
) -> None:
    if names := [_piece_name(call, index) for index in range(call.count)]:
        await files.in_thread(partial(owner.store.delete_incoming, names))


@handles(messages.FinishUpload)
async def finish_upload(work: Work, call: messages.FinishUpload) -> EvidenceFile:
    owner = work.owner

    def content() -> Iterator[bytes]:
        yield from (owner.store.read_incoming(_piece_name(call, n)) for n in range(call.count))
        yield call.rest

    await work.admit()
    try:
        head = await files.in_thread(lambda: next(content())[:HEAD_BYTES])
        file = EvidenceFile(
            digest=call.digest,
            name=_file_name(call.name),
            size=call.count * PIECE_BYTES + len(call.rest),
            kind=kind_of(head),
        )
        if file.kind == "folder" and call.count:
            raise Refusal("too-large", f"A folder's listing may have {PIECE_BYTES >> 20} MiB.")
        members = read_listing(call.rest) if file.kind == "folder" else {}
        await files.keep_streamed(owner, file.digest, file.size, content())
    finally:
        with suppress(Refusal):
            await _delete_pieces(owner, call)
    added = await until_unraced(owner, call, partial(_add, file, members), in_turn=False)
    await until_unraced(owner, call, partial(_judge_records, added), in_turn=True)
    return added


def _file_name(sent: str) -> str:
    """Cut from the front, to keep the extension."""
    last = sent.replace("\\", "/").rpartition("/")[2]
    return one_line(last[-_LONGEST_NAME:], _LONGEST_NAME) or "file"


async def _naming(owner: Owner, by: Admitted, digest: str) -> messages.Naming:
    source = SnapshotSource.of(owner, by.case)
    try:
        return await source.send(messages.FindNaming(digest=digest))
    except Refusal as refusal:
        draft_error_in(refusal)
    accepted = source.with_draft(by.case.accepted_key)
    found = await accepted.send(messages.FindNaming(digest=digest))
    return messages.Naming(is_accepted=found.is_accepted, working={})


async def _add(
    file: EvidenceFile, members: dict[str, str], work: Work, call: messages.FinishUpload
) -> EvidenceFile:
    naming = await _naming(work.owner, await work.admit(), file.digest)

    def decide(change: CaseChange, _: Admitted) -> EvidenceFile:
        db, case_id = change.db, change.case.id
        present = store.held(db, case_id, members.values())
        if absent := [path for path, digest in members.items() if digest not in present]:
            detail = f"The folder lists files that the case lacks: {first_few(absent)}."
            raise Refusal("invalid-request", detail, "Upload its files first.")
        added = store.add(db, case_id, file, written(change.now), members)
        # A version that came after the snapshot was read has left an issue.
        is_accepted = naming.is_accepted or issues.is_named(db, case_id, file.digest)
        if is_accepted:
            store.accept(db, case_id, [file.digest])
        if is_accepted or naming.working:
            change.publish("file", for_assessors=is_accepted)
        return added

    return await work.commit(decide, guarded=False)


async def _judge_records(file: EvidenceFile, work: Work, call: messages.FinishUpload) -> None:
    """Records that named the file before it came may say otherwise than it does."""
    owner, by = work.owner, await work.admit()
    records = (await _naming(owner, by, file.digest)).working
    wrong = list(await Judge(owner, by.case.id).misjudged(records))
    if not wrong:
        return
    revision = Revision(by, owner.clock(), "begun")
    group = revision.begin(
        title=f"Record the result in {file.name}",
        rationale="The file was uploaded after its digest was recorded, and the server judged it.",
        state="ready",
    )
    revision.group_id = group.id
    operations = [{"type": "SetEvidence", "element": id, "digest": file.digest} for id in wrong]
    starts = range(0, len(operations), MAX_OPERATIONS)
    await append(
        owner, revision, [batch_of(group, operations[n : n + MAX_OPERATIONS]) for n in starts]
    )
    await work.commit(lambda change, _: revision.commit(change))
