"""A case's members, consents and rules. Each change is audited, and none is a revision."""

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.access import RANKS, Admitted
from casewright_owner.auditing import audit, audit_as
from casewright_owner.owner import Owner
from casewright_owner.store import accounts, cases, group_roles
from casewright_wire.bus import Done
from casewright_wire.messages import cases as messages


def _on(value: bool) -> str:
    return "on" if value else "off"


async def list_members(owner: Owner, call: messages.ListMembers) -> Page[messages.Member]:
    members = await owner.read(call, lambda db, by: cases.list_members(db, by.case.id))
    return Page[messages.Member](**call.page(members))


async def set_member(owner: Owner, call: messages.SetMember) -> messages.Member:
    await owner.write(call, lambda db, by: _set_role(owner, db, by, call.username, call.role))
    return messages.Member(username=call.username, role=call.role)


async def remove_member(owner: Owner, call: messages.RemoveMember) -> Done:
    await owner.write(call, lambda db, by: _set_role(owner, db, by, call.username, None))
    return Done()


def _set_role(
    owner: Owner, db: Connection, by: Admitted, username: str, role: messages.MemberRole | None
) -> None:
    cases.advance(db, by.case)
    members = {member.username: member for member in cases.list_members(db, by.case.id)}
    # A role from a group can lapse at any sign-in, so a case keeps an admin by name.
    roles = {name: member.role for name, member in members.items() if not member.via_group}
    if not role and username in members.keys() - roles.keys():
        detail = f"{username} is a member through the group {members[username].via_group}."
        raise Refusal("invalid-request", detail, "Change the group's role, or give a lower one.")
    if username not in roles and not (role and accounts.account(db, username)):
        raise Refusal("not-found", f"There is no {'user' if role else 'member'} {username[:80]!r}.")
    able = (r for name, r in roles.items() if name != username and not members[name].disabled)
    if roles.get(username) == "admin" and "admin" not in (role, *able):
        detail = f"{username} is the only admin of this case by name."
        raise Refusal("invalid-request", detail, "Make someone else an admin first.")
    if roles.get(username) != role:
        cases.set_member(db, by.case.id, username, role)
        summary = f"Made {username} {role}" if role else f"Removed {username}"
        audit(owner, db, by, "membership", summary, username=username, role=role)
        follow_groups(owner, db, by.case.id, by.caller.username, username)


def follow_groups(
    owner: Owner, db: Connection, case_id: str, actor: str, only: str | None = None
) -> None:
    """Gives everyone, or `only` one user, the highest role that their groups have in the case.

    They are stored as other members are, so that each change is audited.
    A role given by name is left alone, so an admin can also hold someone below their group.
    """
    offers = group_roles.offers(db, case_id, only)
    offers.sort(key=lambda offer: (RANKS.index(offer.role), offer.via_group))
    due = {offer.username: (offer.role, offer.via_group) for offer in offers}
    held = {
        member.username: (member.role, member.via_group)
        for member in cases.list_members(db, case_id)
        if only in (None, member.username)
    }
    for username in sorted(due | held):
        old, new = held.get(username), due.get(username)
        if old == new or (old and old[1] is None):
            continue
        role, group = new or (None, None)
        cases.advance(db, cases.by_id(db, case_id))
        cases.set_member(db, case_id, username, role, group)
        made = f"Made {username} {role} through the group {group}"
        summary = made if role else f"Removed {username}, whose groups have no role"
        details = {"username": username, "role": role, "via_group": group}
        audit_as(owner, db, case_id, actor, "membership", summary, details)


async def get_group_roles(owner: Owner, call: messages.GetGroupRoles) -> messages.GroupRoles:
    roles = await owner.read(call, lambda db, by: group_roles.of_case(db, by.case.id))
    return messages.GroupRoles(roles=roles)


async def set_group_roles(owner: Owner, call: messages.SetGroupRoles) -> messages.GroupRoles:
    def work(db: Connection, by: Admitted) -> None:
        if call.roles != group_roles.of_case(db, by.case.id):
            cases.advance(db, by.case)
            group_roles.replace(db, by.case.id, call.roles)
            audit(owner, db, by, "membership", "Changed the roles of groups", roles=call.roles)
            follow_groups(owner, db, by.case.id, by.caller.username)

    await owner.write(call, work)
    return messages.GroupRoles(roles=call.roles)


async def set_archived(owner: Owner, call: messages.SetArchived) -> messages.Archived:
    def work(db: Connection, by: Admitted) -> None:
        if by.case.archived != call.archived:
            cases.advance(db, by.case, archived=call.archived)
            summary = "Archived the case" if call.archived else "Unarchived the case"
            audit(owner, db, by, "archive", summary, archived=call.archived)

    await owner.write(call, work)
    return messages.Archived(archived=call.archived)


async def set_consent(owner: Owner, call: messages.SetConsent) -> messages.Consent:
    def work(db: Connection, by: Admitted) -> messages.Consent:
        old = messages.Consent(mcp=by.case.mcp_consent, ai_review=by.case.ai_review_consent)
        given = call.model_dump(include={"mcp", "ai_review"}, exclude_none=True)
        new = old.model_copy(update=given)
        if new != old:
            cases.advance(db, by.case, mcp_consent=new.mcp, ai_review_consent=new.ai_review)
            summary = f"MCP access {_on(new.mcp)}, AI review {_on(new.ai_review)}"
            audit(owner, db, by, "consent", summary, **dict(new))
        return new

    return await owner.write(call, work)


async def set_rules(owner: Owner, call: messages.SetRules) -> messages.Rules:
    rules = messages.Rules(independent_approver=call.independent_approver)

    def work(db: Connection, by: Admitted) -> None:
        if by.case.independent_approver != rules.independent_approver:
            cases.advance(db, by.case, **dict(rules))
            summary = f"Independent approver {_on(rules.independent_approver)}"
            audit(owner, db, by, "rules", summary, **dict(rules))

    await owner.write(call, work)
    return rules
