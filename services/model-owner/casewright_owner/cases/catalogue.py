"""Creating and listing cases."""

import asyncio
from dataclasses import replace
from pathlib import PureWindowsPath

from sqlalchemy import Connection, select

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import CaseImported, CaseRenamed, ImportedFile
from casewright_core.digests import digest, digest_json
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.cases import documents, versions
from casewright_owner.drafts import groups
from casewright_owner.kernel import accounts, cases, files, tables
from casewright_owner.kernel.access import Admitted, consents, in_scope
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import id_for
from casewright_owner.kernel.transactions import CaseChange, Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.status.handlers import statuses_of
from casewright_wire.messages import cases as messages
from casewright_wire.messages.files import Upload
from casewright_wire.messages.snapshots import Opened, OpenFiles


def _described(db: Connection, admitted: Admitted) -> messages.Case:
    case, pending = admitted.case, {}
    if admitted.is_at_least("viewer"):
        pending = groups.count_in_states(db, case.id, ("building", "ready", "needs_attention"))
    return messages.Case(
        id=case.id,
        name=case.name,
        dialect=case.dialect,
        working_revision=case.revision,
        accepted_version=case.accepted_version,
        accepted_digest=case.accepted_digest,
        warnings=case.warnings,
        role=admitted.role,
        consent=messages.Consent(mcp=case.mcp_consent, ai_review=case.ai_review_consent),
        rules=messages.Rules(independent_approver=case.independent_approver),
        pending=pending,
        archived=case.archived,
    )


@handles(messages.CreateCase)
async def create_case(work: Work, call: messages.CreateCase) -> messages.Case:
    def require_creator(db: Connection, caller: Caller) -> tuple[str, messages.Case | None]:
        """Returns the case's id, and the case if an earlier try has made it."""
        if caller.agent or caller.access == "read":
            detail = "Creating a case needs a person, or a personal token with draft access."
            raise Refusal("forbidden", detail, "Sign in.")
        id = id_for("case", caller.id, key)
        made = cases.membership(db, caller.username, id)
        return id, _described(db, Admitted(caller, made[1], made[0])) if made else None

    key = call.idempotency_key and await asyncio.to_thread(_request_digest, call)
    id, earlier = await work.read_site(require_creator)
    if earlier:
        return earlier
    if not (call.files or call.name):
        raise Refusal("invalid-request", "Give a file to import, or a name for an empty case.")
    opened = await work.owner.bus.call(
        OpenFiles(
            case_id=id,
            name=call.name or "",
            files=call.files,
            direction=call.direction,
            pattern=call.pattern,
        )
    )
    name = opened.name[:300]
    as_uploaded = call.files and not opened.converted
    case = CaseRow(
        id=id,
        name=name,
        file_name=base_name(call.files[0]) if as_uploaded else f"{name}.sacm.xmi",
        dialect=opened.dialect,
        created_at=work.owner.now(),
        accepted_digest=opened.digest,
        accepted_key=opened.key,
        working_key=opened.key,
        counters=opened.counters,
        warnings=opened.warnings,
    )

    # Before the transaction, in which no other write goes on.
    digests = await asyncio.to_thread(_digests, call.files, opened)
    uploads = list(zip(digests, call.files, strict=True))
    originals = uploads if opened.converted else []
    if originals:
        await files.keep(work.owner, dict(originals))
    document = await documents.keep(work.owner, opened.document, opened.digest, "version 1")

    def decide(transaction: Transaction, caller: Caller) -> messages.Case:
        db = transaction.db
        if db.scalar(select(tables.cases.c.id).filter_by(id=id)):
            raise Raced
        cases.add(db, case)
        versions.add_uploads(db, id, ((file.name, digest) for digest, file in originals))
        versions.add(db, id, 1, document)
        cases.set_member(db, id, caller.username, "admin")
        if caller.cases is not None:
            accounts.set_token_cases(db, caller.id, [*caller.cases, id])
        names = ", ".join(map(base_name, call.files))
        started = (
            f"Started from the pattern {call.pattern}" if call.pattern else "Started an empty case"
        )
        entry = AuditEntry(
            case_id=id,
            kind="import",
            at=work.owner.clock(),
            actor=caller.username,
            summary=f"Imported {names}" if uploads else started,
            details=CaseImported(
                files=[ImportedFile(name=base_name(f), digest=each) for each, f in uploads]
            ),
            version=1,
            result_digest=case.accepted_digest,
            id_map_digest=document.id_map_digest,
        )
        transaction.change(case, caller.username).add_entry(entry)
        return _described(db, Admitted(caller, "admin", case))

    described = await work.commit_site(decide)
    described.status = (await statuses_of(work.owner, [case]))[id]
    return described


def _request_digest(call: messages.CreateCase) -> str:
    sent = [(file.name, digest(file.packed)) for file in call.files]
    return digest_json(
        [call.idempotency_key, call.name, sent, *filter(None, [call.pattern, call.direction])]
    )


@handles(messages.RenameCase)
async def rename_case(work: Work, call: messages.RenameCase) -> messages.Case:
    def decide(change: CaseChange, by: Admitted) -> messages.Case:
        if call.name != by.case.name:
            change.update_case(name=call.name)
            renamed = CaseRenamed(before=by.case.name, after=call.name)
            change.audit(f"Renamed the case from “{by.case.name}” to “{call.name}”", renamed)
        return _described(change.db, replace(by, case=replace(by.case, name=call.name)))

    described = await work.commit(decide, guarded=False)
    case = (await work.admit()).case
    described.status = (await statuses_of(work.owner, [case]))[case.id]
    return described


def _digests(uploads: list[Upload], opened: Opened) -> list[str]:
    return [each.digest() if opened.converted else opened.digest for each in uploads]


@handles(messages.ListCases)
async def list_cases(work: Work, call: messages.ListCases) -> Page[messages.Case]:
    def load(db: Connection, caller: Caller) -> tuple[Page[messages.Case], dict[str, CaseRow]]:
        visible = [
            Admitted(caller, role, case)
            for case, role in cases.memberships(db, caller.username)
            if case.archived == call.archived
            and in_scope(caller, case.id)
            and consents(caller, case)
        ]
        page = Page[messages.Case](**call.page(visible, lambda each: _described(db, each)))
        return page, {each.case.id: each.case for each in visible}

    page, rows = await work.read_site(load)
    statuses = await statuses_of(work.owner, [rows[each.id] for each in page.items])
    for each in page.items:
        each.status = statuses[each.id]
    return page


@handles(messages.GetCase)
async def get_case(work: Work, call: messages.GetCase) -> messages.Case:
    described, case = await work.read(lambda db, by: (_described(db, by), by.case))
    described.status = (await statuses_of(work.owner, [case]))[case.id]
    return described


def base_name(file: Upload) -> str:
    # Windows paths know both separators.
    return PureWindowsPath(file.name).name[-200:].lstrip(".") or "case.xml"
