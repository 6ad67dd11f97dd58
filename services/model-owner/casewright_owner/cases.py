"""Creating and listing cases."""

import asyncio
from pathlib import PureWindowsPath

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.digests import digest_json
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted, consents, identify, in_scope
from casewright_owner.owner import Owner, new_id
from casewright_owner.status import statuses_of
from casewright_owner.store import accounts, cases, groups, logs
from casewright_owner.store.accounts import Caller
from casewright_owner.store.cases import CaseRow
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


async def create_case(owner: Owner, call: messages.CreateCase) -> messages.Case:
    def creator(db: Connection) -> Caller:
        caller = identify(db, call.credential, owner.now())
        if caller.agent or caller.access == "read":
            detail = "Creating a case needs a person, or a personal token with draft access."
            raise Refusal("forbidden", detail, "Sign in.")
        return caller

    await owner.database.read(creator)
    if not (call.files or call.name):
        raise Refusal("invalid-request", "Give a file to import, or a name for an empty case.")
    id = new_id("case")
    opened = await owner.bus.call(OpenFiles(case_id=id, name=call.name or "", files=call.files))
    name = opened.name[:300]
    as_uploaded = call.files and not opened.converted
    case = CaseRow(
        id=id,
        name=name,
        file_name=base_name(call.files[0]) if as_uploaded else f"{name}.sacm.xmi",
        dialect=opened.dialect,
        created_at=owner.now(),
        accepted_digest=opened.digest,
        accepted_key=opened.key,
        working_key=opened.key,
        counters=opened.counters,
        warnings=opened.warnings,
    )

    # Before the transaction, in which no other write goes on.
    files = await asyncio.to_thread(_listed, call.files, opened)

    def work(db: Connection) -> messages.Case:
        caller = creator(db)
        cases.add(db, case, call.files if opened.converted else [])
        cases.add_version(db, id, 1, opened.document)
        cases.set_member(db, id, caller.username, "admin")
        if caller.cases is not None:
            accounts.set_token_cases(db, caller.id, [*caller.cases, id])
        names = ", ".join(map(base_name, call.files))
        entry = AuditEntry(
            case_id=id,
            kind="import",
            at=owner.clock(),
            actor=caller.username,
            summary=f"Imported {names}" if files else "Started an empty case",
            details={"files": files},
            version=1,
            result_digest=case.accepted_digest,
            id_map_digest=digest_json(opened.document.id_map),
        )
        logs.add_audit_entry(db, entry)
        return _described(db, Admitted(caller, "admin", case))

    described = await owner.database.write(work)
    described.status = (await statuses_of(owner, [case]))[id]
    return described


def _listed(files: list[Upload], opened: Opened) -> list[dict[str, str]]:
    digests = map(Upload.digest, files) if opened.converted else [opened.digest] * len(files)
    return [{"name": base_name(f), "digest": each} for f, each in zip(files, digests, strict=True)]


async def list_cases(owner: Owner, call: messages.ListCases) -> Page[messages.Case]:
    def work(db: Connection) -> tuple[Page[messages.Case], dict[str, CaseRow]]:
        caller = identify(db, call.credential, owner.now())
        visible = [
            Admitted(caller, role, case)
            for case, role in cases.memberships(db, caller.username)
            if case.archived == call.archived
            and in_scope(caller, case.id)
            and consents(caller, case)
        ]
        page = Page[messages.Case](**call.page(visible, lambda each: _described(db, each)))
        return page, {each.case.id: each.case for each in visible}

    page, rows = await owner.database.read(work)
    statuses = await statuses_of(owner, [rows[each.id] for each in page.items])
    for each in page.items:
        each.status = statuses[each.id]
    return page


async def get_case(owner: Owner, call: messages.GetCase) -> messages.Case:
    described, case = await owner.read(call, lambda db, by: (_described(db, by), by.case))
    described.status = (await statuses_of(owner, [case]))[case.id]
    return described


def base_name(file: Upload) -> str:
    # Windows paths know both separators.
    return PureWindowsPath(file.name).name[-200:].lstrip(".") or "case.xml"
