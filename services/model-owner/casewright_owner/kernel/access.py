"""Who is calling and what they may do. Decided here, on every call, from the credential alone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.cases import CaseRow
from casewright_wire.messages import cases as case_calls
from casewright_wire.messages.calls import Call, CaseCall, Credential, MemberRole, Need

RANKS: tuple[MemberRole, ...] = get_args(MemberRole)
_DOORS = {"session": "cookie", "personal": "bearer", "automation": "bearer", "agent": "mcp"}
# Each says whether a token was given leave to act for a person in a case, as a feature decides.
DELEGATIONS: list[Callable[[Connection, str, Caller], bool]] = []


@dataclass(frozen=True)
class Admitted:
    caller: Caller
    role: MemberRole
    case: CaseRow

    def is_at_least(self, role: MemberRole) -> bool:
        return RANKS.index(self.role) >= RANKS.index(role)


def identify(db: Connection, call: Call[Any], now: str) -> Caller:
    """Admits a call that is about no one case."""
    caller = _recognised(accounts.caller(db, call.credential.secret), call.credential, now)
    if call.needs.person:
        require_person(caller)
    if call.needs.site_admin and not accounts.existing(db, caller.username).site_admin:
        raise Refusal("forbidden", "Only a site admin manages users.", "Ask a site admin.")
    return caller


def _recognised(caller: Caller | None, credential: Credential, now: str) -> Caller:
    if caller is None or caller.has_expired(now):
        raise Refusal("unauthenticated", "The session or token is unknown, revoked or expired.")
    if _DOORS[caller.kind] != credential.door:
        detail = "MCP takes agent tokens only, and nothing else takes them."
        if "mcp" not in (credential.door, _DOORS[caller.kind]):
            detail = "A session is sent as a cookie, and a token as a bearer."
        raise Refusal("unauthenticated", detail)
    if caller.suspended:
        detail = "This token is suspended, because the site was restored from a backup."
        raise Refusal("unauthenticated", detail, "Its owner confirms it on their account page.")
    if caller.has_lapsed(now):
        detail = f"{caller.username} has not signed in for too long, so their tokens are paused."
        raise Refusal("unauthenticated", detail, "They work again after a sign-in in the browser.")
    return caller


def require_person(caller: Caller) -> None:
    if not caller.is_person:
        raise Refusal("human-approval-required", "No token may do this.")


def in_scope(caller: Caller, case_id: str) -> bool:
    is_named = caller.cases is None or case_id in caller.cases
    return is_named and case_id not in (caller.stopped_in or ())


def consents(caller: Caller, case: CaseRow) -> bool:
    return caller.kind != "agent" or case.mcp_consent


def admit(db: Connection, call: CaseCall[Any], now: str) -> Admitted:
    """Checks credential, membership, rights and consent, in that order."""
    known, found = cases.caller_in(db, call.credential.secret, call.case_id)
    need, caller = call.needs, _recognised(known, call.credential, now)
    if isinstance(call, case_calls.SetMember) and call.role == "admin":
        found = _as_last_resort(db, caller, call.case_id) or found
    if found is None or not in_scope(caller, call.case_id):
        raise Refusal("not-found", f"There is no case {call.case_id[:80]!r} open to this caller.")
    admitted = Admitted(caller, found[1], found[0])
    if (
        need.delegable
        and caller.agent
        and any(has(db, call.case_id, caller) for has in DELEGATIONS)
    ):
        need = Need("author")
    if need.person:
        require_person(caller)
    if caller.kind == "agent" and not need.agents:
        raise Refusal("forbidden", "An agent may not do this.", "Ask a person.")
    if not admitted.is_at_least(need.role) or (need.exactly and admitted.role != need.role):
        detail = f"This needs the role {need.role}; {caller.username} has {admitted.role}."
        raise Refusal("forbidden", detail)
    if caller.access == "read" and need.writes:
        scope = {"lacks_scope": True} if caller.is_from_issuer else {}
        raise Refusal(
            "forbidden", "This token may only read.", "Use one with draft access.", **scope
        )
    if not consents(caller, admitted.case):
        raise Refusal("consent-required", "MCP access to this case is turned off.")
    if need.writes and not need.while_archived:
        require_in_use(admitted.case)
    if need.ai_review:
        require_ai_consent(admitted.case)
    return admitted


def _as_last_resort(
    db: Connection, caller: Caller, case_id: str
) -> tuple[CaseRow, MemberRole] | None:
    """A site admin may appoint an admin to a case whose admins have all been disabled."""
    admins = [member for member in cases.list_members(db, case_id) if member.role == "admin"]
    if not (admins and all(member.disabled for member in admins) and caller.is_person):
        return None
    is_site_admin = accounts.existing(db, caller.username).site_admin
    return cases.membership(db, admins[0].username, case_id) if is_site_admin else None


def require_in_use(case: CaseRow) -> None:
    if case.archived:
        raise Refusal("case-archived", "This case is archived, and can only be read.")


def require_ai_consent(case: CaseRow) -> None:
    if not case.ai_review_consent:
        raise Refusal("consent-required", "AI review of this case is turned off.")


def still_member(
    db: Connection, username: str, case_id: str, since: datetime
) -> tuple[CaseRow, MemberRole] | None:
    """For what goes on in a user's name with no credential: it ends when their credentials do."""
    account = accounts.account(db, username)
    if account is None or account.disabled or (account.shut_out_at or "") >= written(since):
        return None
    return cases.membership(db, username, case_id)
