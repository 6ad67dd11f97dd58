"""Wires the owner to the bus."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import Any

from pydantic import BaseModel

from casewright_core.refusal import Refusal
from casewright_owner import (
    accounts,
    administration,
    cases,
    exporting,
    impact,
    reading,
    reporting,
    status,
    waivers,
)
from casewright_owner.discussing import threads, writing
from casewright_owner.drafting import adding, rereading, withdrawing
from casewright_owner.owner import NeedsRereading, Owner
from casewright_owner.people import agents, passwords, single_sign_on, users
from casewright_owner.promoting import committing, granting, planning, standing
from casewright_owner.rates import RateLimit
from casewright_owner.readiness import prepare_when_up, require_answer
from casewright_owner.reviewing import previews, runs, staging
from casewright_owner.settings import Settings
from casewright_owner.store.database import Database, Raced
from casewright_wire.bus import Bus, Request
from casewright_wire.clock import Clock, now
from casewright_wire.messages import accounts as account_calls
from casewright_wire.messages import approvals, comments, commits, drafts, grants, reports, reviews
from casewright_wire.messages import cases as case_calls
from casewright_wire.messages import impact as impact_calls
from casewright_wire.messages import runs as run_calls
from casewright_wire.messages import waivers as waiver_calls
from casewright_wire.messages.calls import Call
from casewright_wire.messages.health import answer_pings

Handler = Callable[[Owner, Any], Awaitable[BaseModel]]

HANDLERS: dict[type[Request[Any]], Handler] = {
    account_calls.GetSignInWays: single_sign_on.ways,
    account_calls.BeginSingleSignOn: single_sign_on.begin,
    account_calls.FinishSingleSignOn: single_sign_on.finish,
    account_calls.SignIn: passwords.sign_in,
    account_calls.ChangePassword: passwords.change_password,
    account_calls.SignOut: accounts.sign_out,
    account_calls.Identify: accounts.who_is_calling,
    account_calls.CreateUser: users.create_user,
    account_calls.ListUsers: users.list_users,
    account_calls.UpdateUser: users.update_user,
    account_calls.ResetPassword: users.reset_password,
    account_calls.IssueToken: accounts.issue_token,
    account_calls.ListTokens: accounts.list_tokens,
    account_calls.RevokeToken: accounts.revoke_token,
    case_calls.CreateCase: cases.create_case,
    case_calls.ListCases: cases.list_cases,
    case_calls.GetCase: cases.get_case,
    case_calls.Export: exporting.export,
    case_calls.ListMembers: administration.list_members,
    case_calls.SetMember: administration.set_member,
    case_calls.RemoveMember: administration.remove_member,
    case_calls.SetConsent: administration.set_consent,
    case_calls.SetRules: administration.set_rules,
    case_calls.GetGroupRoles: administration.get_group_roles,
    case_calls.SetGroupRoles: administration.set_group_roles,
    case_calls.SetArchived: administration.set_archived,
    case_calls.ReadCase: reading.read_case,
    case_calls.GetProvenance: reading.get_provenance,
    drafts.GetDraft: reading.get_draft,
    drafts.DescribeGroup: reading.describe_group,
    drafts.ListEvents: reading.list_events,
    drafts.CheckOperations: adding.check_operations,
    drafts.BeginGroup: adding.begin_group,
    drafts.StageOperations: adding.stage_operations,
    drafts.SubmitGroup: adding.submit_group,
    drafts.RestoreGroup: adding.restore_group,
    drafts.ImportProposals: adding.import_proposals,
    drafts.ReplaceGroup: withdrawing.replace_group,
    drafts.UnstageOperations: withdrawing.unstage_operations,
    drafts.RejectGroup: withdrawing.reject_group,
    drafts.UndoLastBatch: withdrawing.undo_last_batch,
    drafts.DiscardDraft: withdrawing.discard_draft,
    approvals.ListHistory: reading.list_history,
    approvals.CompareVersions: reading.compare_versions,
    approvals.GetPlan: planning.get_plan,
    impact_calls.GetStatus: status.get_status,
    impact_calls.GetImpact: impact.get_impact,
    impact_calls.ClearClaims: impact.clear_claims,
    grants.GrantStandingApproval: granting.grant,
    grants.ListStandingApprovals: granting.list_grants,
    grants.RevokeStandingApproval: granting.revoke,
    commits.GetTrail: reading.get_trail,
    commits.PreparePlan: planning.prepare_plan,
    commits.PrepareEdit: planning.prepare_edit,
    commits.StorePlan: planning.store_plan,
    commits.GetPlanState: standing.get_plan_state,
    commits.CommitPlan: committing.commit_plan,
    comments.ListComments: threads.list_comments,
    comments.GetComment: threads.get_comment,
    comments.AddComment: writing.add_comment,
    comments.ReplyComment: writing.reply_comment,
    comments.ResolveComment: writing.set_state,
    comments.ReopenComment: writing.set_state,
    reports.ListEvidence: reporting.list_evidence,
    reports.ListBaselines: reporting.list_baselines,
    reports.NameBaseline: reporting.name_baseline,
    waiver_calls.WaiveFinding: waivers.waive_finding,
    waiver_calls.ListWaivers: waivers.list_waivers,
    waiver_calls.WithdrawWaiver: waivers.withdraw_waiver,
    reviews.ListReviews: runs.list_reviews,
    reviews.GetReview: runs.get_review,
    reviews.CancelReview: runs.cancel_review,
    run_calls.IdentifyCaller: accounts.who_is_calling,
    run_calls.Gather: previews.gather,
    run_calls.StorePreview: previews.store_preview,
    run_calls.OpenRun: previews.open_run,
    run_calls.RenewLease: runs.renew_lease,
    run_calls.ClearRequest: runs.clear_request,
    run_calls.RecordOutcome: runs.record_outcome,
    run_calls.AbandonRun: runs.abandon_run,
    run_calls.FinishRun: staging.finish_run,
}
# The second halves of calls that were counted when they began.
_UNCOUNTED = (run_calls.StorePreview, commits.StorePlan, commits.CommitPlan)
_TRIES = 10


async def _handle(owner: Owner, limit: RateLimit, call: Request[Any]) -> BaseModel:
    if isinstance(call, Call) and not isinstance(call, _UNCOUNTED):
        limit.take(call.credential.secret)
        await agents.recognise(owner, call.credential)
    for _ in range(_TRIES):
        try:
            return await HANDLERS[type(call)](owner, call)
        except Raced:
            continue
        except NeedsRereading as needed:
            with suppress(Raced):
                await rereading.reread_draft(owner, needed.case)
    raise Refusal("unavailable", "The case kept changing under this call.", service=call.service)


@asynccontextmanager
async def running(bus: Bus, settings: Settings, clock: Clock = now) -> AsyncIterator[None]:
    issuer = None
    if settings.oidc_issuer:
        # Its libraries take half a second to load.
        from casewright_owner.people.issuer import Issuer

        issuer = Issuer(settings.oidc_issuer, settings)
    with closing(Database(settings)) as database:
        owner = Owner(bus, database, clock, settings, issuer)
        if password := await prepare_when_up(database, settings):
            print(f"Sign in as admin with the password {password} (shown only now).", flush=True)
        handle = partial(_handle, owner, RateLimit(settings.rate_limit))
        for kind in HANDLERS:
            await bus.serve(kind, handle)
        await answer_pings(bus, "model-owner", partial(require_answer, database))
        yield
