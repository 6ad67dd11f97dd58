"""Whose a group is, and who may see it or decide its fate."""

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import Admitted, consents, in_scope
from casewright_owner.kernel.accounts import Caller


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
