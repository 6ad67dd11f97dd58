"""A case's file in a checkout. A small file beside it says which version it was made from."""

import secrets
from pathlib import Path

from pydantic import BaseModel, ValidationError

from casewright.client import files
from casewright.client.draft_output import show_findings
from casewright.client.server import Server
from casewright.client.terminal import counted, say, warn
from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_wire.messages.drafts import Draft, GroupSummaries, Revised, Staged

_TRIES = 5


class Base(BaseModel):
    case_id: str
    version: int
    # Of the file as it was pulled, and as it was last pushed.
    pulled: str = ""
    pushed: str = ""
    group_id: str | None = None


def _note_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.base.json")


def _base_of(path: Path) -> Base | None:
    note = _note_of(path)
    try:
        return Base.model_validate_json(files.named(note)[1]) if note.exists() else None
    except ValidationError:
        action = "Take it from version control again, or delete it and pull with --force."
        raise Refusal("unreadable-file", f"{note} is damaged.", action) from None


def _keep(path: Path, base: Base) -> None:
    files.save([f"{base.model_dump_json(indent=2)}\n".encode()], _note_of(path), "")


def _digest(content: bytes) -> str:
    """Git changes line endings, which is no edit."""
    return digest(content.replace(b"\r\n", b"\n"))


def _state_of_group(server: Server, base: Base) -> str | None:
    if base.group_id is None:
        return None
    found = server.get(GroupSummaries, f"/cases/{base.case_id}/draft/groups", ids=base.group_id)
    return found.items[0].state if found.items else None


def pull(path: Path, name: str | None, *, force: bool) -> None:
    server, base = Server.logged_in(), _base_of(path)
    if not (named := name or (base and base.case_id)):
        raise Refusal("invalid-request", f"{path} has not been pulled before.", "Give --case.")
    case = server.case(named)
    if path.exists() and not force:
        now = _digest(files.named(path)[1])
        is_accepted = base and now == base.pushed and _state_of_group(server, base) == "promoted"
        if not (base and (now == base.pulled or is_accepted)):
            detail = f"{path} has edits that are not in the accepted case, and would lose them."
            raise Refusal("invalid-request", detail, "Push them and wait, or give --force.")
    chosen = {
        "version": case.accepted_version,
        "format": "ltac" if path.suffix == ".ltac" else None,
    }
    content = server.send("GET", f"/cases/{case.id}/export", params=chosen).content
    files.save([content], path, "")
    _keep(path, Base(case_id=case.id, version=case.accepted_version, pulled=_digest(content)))
    say(f"{path} is version {case.accepted_version} of ", (case.name, "bold"))


def push(
    path: Path,
    name: str | None,
    version: int | None,
    title: str | None,
    rationale: str,
    *,
    submit: bool,
) -> None:
    server, base, file = Server.logged_in(), _base_of(path), files.named(path)
    if name and version:
        base = Base(case_id=server.case(name).id, version=version)
    elif name or version or base is None:
        detail = f"It is not known which version {path} was made from."
        raise Refusal("invalid-request", detail, "Pull it, or give --case and --base-version.")
    draft, replaced = f"/cases/{base.case_id}/draft", None
    if _state_of_group(server, base) in ("building", "ready"):
        # Unless a colleague pushed it, and this checkout has only their note of that.
        own = server.get(Draft, draft, mine=True).groups
        replaced = base.group_id if base.group_id in [group.id for group in own] else None
    given = {
        "base_version": base.version,
        "title": title,
        "rationale": rationale,
        "group_id": replaced,
    }
    for tries_left in reversed(range(_TRIES)):
        given["expected_working_revision"] = server.case(base.case_id).working_revision
        given["idempotency_key"] = secrets.token_hex(16)
        form = {key: str(value) for key, value in given.items() if value not in (None, "")}
        try:
            staged = server.call(Staged, "POST", f"{draft}/file", files=[("file", file)], data=form)
            break
        except Refusal as refusal:
            if refusal.code == "nothing-to-promote":
                say(refusal.detail)
                if replaced:
                    warn(f"The group {replaced} still holds the last push. Reject it if unwanted.")
                return
            # The file is compared with the draft as it is by then, so trying again is safe.
            if refusal.code != "stale-revision" or not tries_left:
                raise
    base.pushed, base.group_id = _digest(file[1]), staged.group_id
    _keep(path, base)
    if submit:
        body = {"expected_working_revision": staged.working_revision, "within_group": True}
        server.call(Revised, "POST", f"{draft}/groups/{staged.group_id}/submit", json=body)
    done = "Submitted" if submit else "Staged"
    say(f"{done} {counted(len(staged.ids), 'operation')} as ", (staged.group_id, "cyan"))
    show_findings(staged.findings)
