"""A case's members. Each change is audited, and none is a revision."""

from casewright_core.approval.audit_details import GroupRolesSet, MemberSet, MemberSetByGroup
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.cases import group_roles
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.access import RANKS, Admitted
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.bus import Done
from casewright_wire.messages import cases as messages
from casewright_wire.messages.calls import MemberRole


@handles(messages.ListMembers)
async def list_members(work: Work, call: messages.ListMembers) -> Page[messages.Member]:
    members = await work.read(lambda db, by: cases.list_members(db, by.case.id))
    return Page[messages.Member](**call.page(members))


@handles(messages.SetMember)
async def set_member(work: Work, call: messages.SetMember) -> messages.Member:
    def decide(change: CaseChange, _: Admitted) -> None:
        found = cases.membership(change.db, call.username, call.case_id)
        role = found[1] if found else "none"
        # Finding the role that was asked for may be a repeat, and changes nothing.
        if call.expected_role is not None and role not in (call.expected_role, call.role):
            how = f"is already a member, as {role}" if found else "is no longer a member"
            raise Refusal("already-exists", f"{call.username} {how}.", "Look at the members again.")
        _set_role(change, call.username, call.role)

    await work.commit(decide)
    return messages.Member(username=call.username, role=call.role)


@handles(messages.RemoveMember)
async def remove_member(work: Work, call: messages.RemoveMember) -> Done:
    await work.commit(lambda change, _: _set_role(change, call.username, None))
    return Done()


def _set_role(change: CaseChange, username: str, role: MemberRole | None) -> None:
    db, case_id = change.db, change.case.id
    members = {member.username: member for member in cases.list_members(db, case_id)}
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
        cases.set_member(db, case_id, username, role)
        summary = f"Made {username} {role}" if role else f"Removed {username}"
        change.audit(summary, MemberSet(username=username, role=role))
        follow_groups(change, only=username)


def follow_groups(change: CaseChange, only: str | None = None) -> None:
    """Gives everyone, or `only` one user, the highest role that their groups have in the case.

    They are stored as other members are, so that each change is audited.
    A role given by name is left alone, so an admin can also hold someone below their group.
    """
    db, case_id = change.db, change.case.id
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
        change.rely_on(change.case)
        cases.set_member(db, case_id, username, role, group)
        made = f"Made {username} {role} through the group {group}"
        summary = made if role else f"Removed {username}, whose groups have no role"
        change.audit(summary, MemberSetByGroup(username=username, role=role, via_group=group))


@handles(messages.GetGroupRoles)
async def get_group_roles(work: Work, call: messages.GetGroupRoles) -> messages.GroupRoles:
    roles = await work.read(lambda db, by: group_roles.of_case(db, by.case.id))
    return messages.GroupRoles(roles=roles)


@handles(messages.SetGroupRoles)
async def set_group_roles(work: Work, call: messages.SetGroupRoles) -> messages.GroupRoles:
    def decide(change: CaseChange, _: Admitted) -> messages.GroupRoles:
        if call.roles != group_roles.of_case(change.db, call.case_id):
            group_roles.replace(change.db, call.case_id, call.roles)
            change.audit("Changed the roles of groups", GroupRolesSet(roles=dict(call.roles)))
            follow_groups(change)
        return messages.GroupRoles(roles=call.roles)

    return await work.commit(decide)
