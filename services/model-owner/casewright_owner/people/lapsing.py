"""What the issuer said of someone holds only for a while after they last signed in.

Their tokens stop at that very moment, when each call is admitted. The work here reminds them
beforehand, and afterwards takes away what their groups gave, so that lists of members are true.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from casewright_owner.inbox import store as inbox
from casewright_owner.inbox.notices import Notice, Noticed
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.access import in_scope
from casewright_owner.kernel.accounts import Account
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.tables import user_groups, users
from casewright_owner.kernel.timers import promptly
from casewright_owner.kernel.transactions import Transaction, transact
from casewright_owner.people.single_sign_on import follow

_LONGEST_NOTICE = timedelta(days=3)


def _due(owner: Owner, db: Connection) -> list[str]:
    if not owner.settings.oidc_issuer:
        return []
    notice = min(_LONGEST_NOTICE, timedelta(owner.settings.oidc_lapse_days) / 2)
    ends = users.c.lapses_at
    to_remind = (ends <= owner.after(notice)) & users.c.reminded_of.is_distinct_from(ends)
    to_strip = (ends <= owner.now()) & users.c.username.in_(select(user_groups.c.username))
    return list(db.scalars(select(users.c.username).where(to_remind | to_strip)))


@promptly(_due, at_once=1)
async def _attend_to(owner: Owner, username: str) -> None:
    def decide(transaction: Transaction) -> None:
        if username not in _due(owner, transaction.db):
            return
        account = accounts.existing(transaction.db, username)
        if account.reminded_of != account.lapses_at:
            accounts.update(transaction.db, username, reminded_of=account.lapses_at)
            _remind(transaction, account, owner.now())
        else:
            follow(owner.settings, transaction, account, [])

    await transact(owner, decide)


def _remind(transaction: Transaction, account: Account, now: str) -> None:
    """Only for a pipeline, whose failure nobody may be there to see."""
    db, username, ends = transaction.db, account.username, account.lapses_at or ""
    tokens = accounts.tokens(db, username)
    tokens = [each for each in tokens if each.kind == "automation" and not each.has_expired(now)]
    for case, _ in cases.memberships(db, username):
        if not case.archived and any(in_scope(token, case.id) for token in tokens):
            day, names = datetime.fromisoformat(ends), ", ".join(t.name or t.id for t in tokens)
            note = f"By {day:%H:%M} UTC on {day.day} {day:%B %Y}. It concerns {names}."
            noticed = Noticed(Notice("sign-in-due", username, note=note), ends)
            inbox.add(transaction.change(case, ""), noticed, [username], "assessor")
            return
