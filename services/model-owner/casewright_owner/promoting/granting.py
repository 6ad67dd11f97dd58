"""Giving, ending and honouring standing approvals."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from casewright_core.approval.grants import Grant
from casewright_core.drafts.steps import Batch
from casewright_core.queries.paging import Page
from casewright_core.queries.questions import GetElement
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted, in_scope, still_member
from casewright_owner.administration import audit
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.store import accounts, cases, grants
from casewright_owner.store.groups import HeldGroup
from casewright_owner.store.plans import StoredPlan
from casewright_wire.bus import Done
from casewright_wire.messages import grants as messages
from casewright_wire.messages.snapshots import Ask

_LONGEST = timedelta(days=366)


async def grant(owner: Owner, call: messages.GrantStandingApproval) -> Grant:
    def keep(db: Connection, by: Admitted) -> Grant:
        cases.advance(db, by.case)
        authors = (member.username for member in cases.list_members(db, by.case.id))
        tokens = (token for name in authors for token in accounts.tokens(db, name))
        token = next((t for t in tokens if t.id == call.token_id and in_scope(t, case.id)), None)
        if token is None:
            raise Refusal(
                "not-found", f"No member has a token {call.token_id[:80]!r} for this case."
            )
        if (token.kind, token.access) != ("automation", "draft"):
            raise Refusal("invalid-request", "Only an automation token with draft access will do.")
        made = Grant(
            id=new_id("sta"),
            token_id=token.id,
            token_name=token.name or "",
            elements=elements,
            uses=call.uses,
            uses_left=call.uses,
            expires_at=call.expires_at,
            granted_by=by.caller.username,
            granted_at=now,
        )
        grants.save(db, case.id, made)
        summary = f"Gave {made.token_name} a standing approval"
        audit(owner, db, by, "standing_approval", summary, **made.model_dump(mode="json"))
        return made

    case, now = (await owner.admit(call)).case, owner.clock()
    if not now < call.expires_at <= now + _LONGEST:
        raise Refusal("invalid-request", "`expires_at` must lie within the coming year.")
    elements = list(dict.fromkeys(call.elements))
    for id in elements:
        asked = {"question": GetElement(id=id), "view": "accepted"}
        if (await owner.materialize(Ground.of(case), Ask, **asked)).answer["role"] != "solution":
            raise Refusal("invalid-request", f"{id} is no solution, so it has no evidence record.")
    return await owner.write(call, keep)


async def list_grants(owner: Owner, call: messages.ListStandingApprovals) -> Page[Grant]:
    return Page[Grant](
        **call.page(await owner.read(call, lambda db, by: grants.listed(db, by.case.id)))
    )


async def revoke(owner: Owner, call: messages.RevokeStandingApproval) -> Done:
    def work(db: Connection, by: Admitted) -> Done:
        cases.advance(db, by.case)
        found = grants.listed(db, by.case.id, id=call.grant_id)
        if not found:
            raise Refusal(
                "not-found", f"This case has no standing approval {call.grant_id[:80]!r}."
            )
        if not found[0].revoked_by:
            found[0].revoked_by = by.caller.username
            grants.save(db, by.case.id, found[0])
            summary = f"Revoked the standing approval of {found[0].token_name}"
            audit(owner, db, by, "standing_approval", summary, id=call.grant_id)
        return Done()

    return await owner.write(call, work)


def covering(
    db: Connection,
    by: Admitted,
    stored: StoredPlan,
    chosen: Sequence[HeldGroup],
    batches: Sequence[Batch],
    now: datetime,
) -> Grant:
    """The grant under which the calling token may apply this plan."""
    plan, consequences = stored.plan, stored.pending.consequences
    lifts_doubt = consequences.ended and not consequences.raised
    own = [group for group in chosen if group.token_id == by.caller.id]
    refusals = []
    for each in grants.listed(db, by.case.id, token_id=by.caller.id):
        objections = list(each.objections(plan, own, batches, now))
        giver = still_member(db, each.granted_by, by.case.id, each.granted_at)
        if not giver or giver[1] != "admin":
            objections.append(
                f"{each.granted_by}, who gave it, is no longer an admin, or was disabled"
            )
        if lifts_doubt:
            objections.append("only a person ends an expiry for evidence that has not changed")
        if not objections:
            return each
        refusals.append(f"Standing approval {each.id} does not apply: {'; '.join(objections)}.")
    raise Refusal("human-approval-required", " ".join(refusals[-3:]))
