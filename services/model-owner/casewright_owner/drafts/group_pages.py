"""Reading a case's groups a page at a time, however many it has closed."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from casewright_core.argument.reach import reach
from casewright_core.drafts.groups import Group, State
from casewright_owner.drafts.groups import groups


def newest(
    db: Connection,
    case_id: str,
    state: State | None,
    ids: Collection[str] | None,
    before: str | None,
    limit: int,
) -> tuple[list[Group], int]:
    """The latest groups that were begun `before` that one, and how many match in all."""
    where = [groups.c.case_id == case_id]
    where += [groups.c.state == state] if state else []
    where += [groups.c.id.in_(ids)] if ids is not None else []
    query = select(groups.c.record).where(*where).order_by(groups.c.position.desc())
    if before:
        position = db.execute(select(groups.c.position).filter_by(id=before)).scalar_one()
        query = query.where(groups.c.position < position)
    page = [Group(**record) for record in db.scalars(query.limit(limit))]
    return page, db.execute(select(func.count()).where(*where)).scalar_one()


def restored_with(db: Connection, target: Group) -> list[str]:
    """The rejected and set-aside groups that a group needs, directly or through others of them."""
    restorable = groups.c.state.in_(("rejected", "needs_attention"))
    needs = {target.id: target.depends_on}

    def needed_by(id: str) -> list[str]:
        query = select(groups.c.record).where(groups.c.id.in_(needs[id]), restorable)
        found = {record["id"]: record["depends_on"] for record in db.scalars(query)}
        needs.update(found)
        return list(found)

    return reach([target.id], needed_by)[1:]
