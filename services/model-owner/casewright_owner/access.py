"""Who is calling and what they may do. Decided here, on every call, from the credential alone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.store import accounts, cases, grants, groups
from casewright_owner.store.accounts import Caller
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.groups import HeldGroup
from casewright_wire.messages import (
    approvals,
    comments,
    commits,
    drafts,
    impact,
    reports,
    reviews,
    runs,
    waivers,
)
from casewright_wire.messages import cases as case_calls
from casewright_wire.messages import grants as grant_calls
from casewright_wire.messages.calls import CaseCall, Credential
from casewright_wire.messages.cases import MemberRole

RANKS: tuple[MemberRole, ...] = get_args(MemberRole)
_DOORS = {"session": "cookie", "personal": "bearer", "automation": "bearer", "agent": "mcp"}


@dataclass(frozen=True)
class Need:
    role: MemberRole
    # A person who signed in; no token will do.
    person: bool = False
    # But an automation token that was given a standing approval gets as far as its limits.
    delegable: bool = False
    # Open to agent tokens.
    agents: bool = False
    # Needs the case's consent to AI review.
    ai_review: bool = False
    # Whatever needs more than a viewer is refused while the case is archived, unless this is set.
    while_archived: bool = False
    # Changes something, though any member may.
    remarks: bool = False

    @property
    def writes(self) -> bool:
        return self.remarks or self.role not in ("assessor", "viewer")


_ANY_MEMBER, _READER, _WRITER = (Need(r, agents=True) for r in ("assessor", "viewer", "author"))
_APPROVER, _ADMIN = Need("approver", person=True), Need("admin", person=True)
# Who may see a case is decided for as long as it can be seen.
_GATEKEEPER = Need("admin", person=True, while_archived=True)

# A call about a case that is not listed here cannot be made.
NEEDS: dict[type, Need] = {
    case_calls.GetCase: _ANY_MEMBER,
    case_calls.ReadCase: _ANY_MEMBER,
    case_calls.GetProvenance: _ANY_MEMBER,
    drafts.ListEvents: _ANY_MEMBER,
    case_calls.ListMembers: Need("assessor"),
    case_calls.Export: Need("assessor"),
    approvals.ListHistory: Need("assessor"),
    approvals.CompareVersions: Need("assessor"),
    commits.GetTrail: Need("assessor"),
    drafts.GetDraft: _READER,
    drafts.DescribeGroup: _READER,
    drafts.CheckOperations: _READER,
    approvals.GetPlan: Need("viewer"),
    drafts.BeginGroup: _WRITER,
    drafts.StageOperations: _WRITER,
    drafts.ReplaceGroup: _WRITER,
    drafts.UnstageOperations: _WRITER,
    drafts.SubmitGroup: _WRITER,
    drafts.RejectGroup: _WRITER,
    drafts.RestoreGroup: Need("author"),
    drafts.ImportProposals: Need("author"),
    commits.PreparePlan: Need("author"),
    commits.StorePlan: Need("author"),
    drafts.UndoLastBatch: Need("author", person=True),
    drafts.DiscardDraft: _APPROVER,
    commits.PrepareEdit: _APPROVER,
    commits.GetPlanState: Need("approver", person=True, delegable=True),
    commits.CommitPlan: Need("approver", person=True, delegable=True),
    impact.GetStatus: _ANY_MEMBER,
    impact.GetImpact: _ANY_MEMBER,
    impact.ClearClaims: _APPROVER,
    grant_calls.ListStandingApprovals: Need("assessor"),
    grant_calls.GrantStandingApproval: _ADMIN,
    grant_calls.RevokeStandingApproval: _GATEKEEPER,
    case_calls.GetGroupRoles: Need("assessor"),
    case_calls.SetGroupRoles: _GATEKEEPER,
    case_calls.SetMember: _GATEKEEPER,
    case_calls.RemoveMember: _GATEKEEPER,
    case_calls.SetConsent: _GATEKEEPER,
    case_calls.SetArchived: _GATEKEEPER,
    case_calls.SetRules: _ADMIN,
    comments.ListComments: _ANY_MEMBER,
    comments.GetComment: Need("assessor"),
    comments.AddComment: Need("assessor", remarks=True),
    comments.ReplyComment: Need("assessor", agents=True, remarks=True),
    comments.ResolveComment: Need("assessor", remarks=True),
    comments.ReopenComment: Need("assessor", remarks=True),
    reports.ListEvidence: Need("assessor"),
    reports.ListBaselines: Need("assessor"),
    reports.NameBaseline: _APPROVER,
    waivers.ListWaivers: Need("assessor"),
    waivers.WaiveFinding: Need("author", person=True),
    waivers.WithdrawWaiver: Need("author", person=True),
    reviews.ListReviews: Need("viewer"),
    reviews.GetReview: Need("viewer"),
    reviews.CancelReview: Need("author"),
    runs.Gather: Need("author", ai_review=True),
    runs.StorePreview: Need("author", ai_review=True),
    runs.OpenRun: Need("author", person=True, ai_review=True),
}


@dataclass(frozen=True)
class Admitted:
    caller: Caller
    role: MemberRole
    case: CaseRow

    def is_at_least(self, role: MemberRole) -> bool:
        return RANKS.index(self.role) >= RANKS.index(role)


def identify(db: Connection, credential: Credential, now: str) -> Caller:
    return _recognised(accounts.caller(db, credential.secret), credential, now)


def _recognised(caller: Caller | None, credential: Credential, now: str) -> Caller:
    if caller is None or caller.has_expired(now):
        raise Refusal("unauthenticated", "The session or token is unknown, revoked or expired.")
    if _DOORS[caller.kind] != credential.door:
        detail = "MCP takes agent tokens only, and nothing else takes them."
        if "mcp" not in (credential.door, _DOORS[caller.kind]):
            detail = "A session is sent as a cookie, and a token as a bearer."
        raise Refusal("unauthenticated", detail)
    return caller


def require_person(caller: Caller) -> None:
    if not caller.is_person:
        raise Refusal("human-approval-required", "No token may do this.")


def person(db: Connection, credential: Credential, now: str) -> Caller:
    caller = identify(db, credential, now)
    require_person(caller)
    return caller


def in_scope(caller: Caller, case_id: str) -> bool:
    return caller.cases is None or case_id in caller.cases


def consents(caller: Caller, case: CaseRow) -> bool:
    return caller.kind != "agent" or case.mcp_consent


def admit(db: Connection, call: CaseCall[Any], now: str) -> Admitted:
    """Checks credential, membership, rights and consent, in that order."""
    known, found = cases.caller_in(db, call.credential.secret, call.case_id)
    need, caller = NEEDS[type(call)], _recognised(known, call.credential, now)
    if isinstance(call, case_calls.SetMember) and call.role == "admin":
        found = _as_last_resort(db, caller, call.case_id) or found
    if found is None or not in_scope(caller, call.case_id):
        raise Refusal("not-found", f"There is no case {call.case_id[:80]!r} open to this caller.")
    admitted = Admitted(caller, found[1], found[0])
    if need.delegable and caller.agent and grants.listed(db, call.case_id, token_id=caller.id):
        need = Need("author")
    if need.person:
        require_person(caller)
    if caller.kind == "agent" and not need.agents:
        raise Refusal("forbidden", "An agent may not do this.", "Ask a person.")
    if not admitted.is_at_least(need.role):
        detail = f"This needs the role {need.role}; {caller.username} has {admitted.role}."
        raise Refusal("forbidden", detail)
    if caller.access == "read" and need.writes:
        raise Refusal("forbidden", "This token may only read.", "Use one with draft access.")
    if not consents(caller, admitted.case):
        raise Refusal("consent-required", "MCP access to this case is turned off.")
    if need.writes and not need.while_archived:
        _require_in_use(admitted.case)
    if need.ai_review:
        _require_ai_consent(admitted.case)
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


def _require_in_use(case: CaseRow) -> None:
    if case.archived:
        raise Refusal("case-archived", "This case is archived, and can only be read.")


def _require_ai_consent(case: CaseRow) -> None:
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


def admit_review(db: Connection, case_id: str, review: reviews.Review) -> Admitted:
    """A run holds no secret: it goes on only while its initiator could start it again."""
    initiator = review.initiator
    found = still_member(db, initiator, case_id, review.started_at)
    caller = Caller(review.id, initiator, "personal", None, [case_id], "draft", created_at="")
    admitted = found and Admitted(caller, found[1], found[0])
    if not (admitted and admitted.is_at_least(NEEDS[runs.OpenRun].role)):
        raise Refusal("forbidden", f"{initiator}, who started it, may no longer review this case.")
    _require_in_use(admitted.case)
    _require_ai_consent(admitted.case)
    return admitted


def require_sight_of_groups(admitted: Admitted, arguments: str) -> None:
    if not admitted.is_at_least("viewer"):
        detail = "An assessor sees accepted content only, and groups are part of the draft."
        raise Refusal("forbidden", detail, f"Leave out {arguments}.")


def find_group(db: Connection, admitted: Admitted, id: str) -> HeldGroup:
    group, caller = groups.group(db, id), admitted.caller
    if group and group.case_id == admitted.case.id:
        return group
    other = group and cases.membership(db, caller.username, group.case_id)
    if other and other[1] != "assessor":
        case = other[0]
        if in_scope(caller, case.id) and consents(caller, case):
            raise Refusal(
                "not-found",
                f"Group {id} belongs to the case {case.id} ({case.name}), not to this one.",
                f"Call again with the case id {case.id}.",
                case_id=case.id,
            )
    raise Refusal("not-found", f"This case has no group {id[:80]!r}.")


def is_author(caller: Caller, group: HeldGroup) -> bool:
    return (group.author, group.token_id) == (caller.username, caller.group_token)


def require_authorship(admitted: Admitted, group: HeldGroup) -> None:
    """Only whoever a group is attributed to may put operations in it or take them out."""
    if not is_author(admitted.caller, group):
        raise Refusal(
            "forbidden",
            f"Group {group.id} belongs to {group.agent or group.author}.",
            "Begin a group of your own.",
        )


def require_stewardship(admitted: Admitted, group: HeldGroup) -> None:
    """A person may also decide the fate of their tokens' groups; an approver, of anyone's."""
    answerable = admitted.is_at_least("approver") or group.author == admitted.caller.username
    if not (admitted.caller.is_person and answerable):
        require_authorship(admitted, group)
