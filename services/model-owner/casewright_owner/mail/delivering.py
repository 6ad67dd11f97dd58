"""Mails each person the items that are due, unless they have read them or may no longer."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Connection, RowMapping, select

from casewright_owner.inbox import store as inbox
from casewright_owner.inbox.notices import Notice
from casewright_owner.kernel import accounts, retries
from casewright_owner.kernel.owner import Owner, new_id
from casewright_owner.kernel.timers import promptly
from casewright_owner.mail import smtp
from casewright_owner.mail.store import choice_of, choices, waiting
from casewright_owner.settings import Settings

log = logging.getLogger(__name__)
_LISTED = 50
# A mail is tried for as long as its items are unread, and what comes later waits behind it.
_LONGEST_PAUSE = timedelta(hours=1)


def _due(owner: Owner, db: Connection) -> list[str]:
    if not owner.settings.smtp:
        return []
    is_due = retries.is_due(waiting.c.due_at, owner.clock())
    paused = select(waiting.c.username).where(waiting.c.mail_id.is_not(None), ~is_due)
    due = select(waiting.c.username).distinct().where(is_due)
    return list(db.scalars(due.where(waiting.c.username.not_in(paused.correlate(None)))))


@promptly(_due, at_once=4)
async def _mail(owner: Owner, username: str) -> None:
    own, lock = waiting.c.username == username, f"mail to {username}"

    def take(db: Connection) -> tuple[smtp.Mail, int] | None:
        if username not in _due(owner, db):
            return None
        begun = db.execute(select(waiting).where(own, waiting.c.mail_id.is_not(None))).first()
        id, attempts = (begun.mail_id, begun.attempts) if begun else (new_id("mail"), 0)
        its = waiting.c.mail_id == id
        taken = its if begun else own & retries.is_due(waiting.c.due_at, owner.clock())
        lease = {"mail_id": id, "attempts": attempts + 1, "due_at": owner.after(retries.LEASE)}
        db.execute(waiting.update().where(taken), lease)
        listed = inbox.items.c.id.in_(select(waiting.c.item_id).where(its))
        items = db.execute(inbox.visible(username).where(listed, ~inbox.IS_READ)).mappings().all()
        choice = choice_of(db, username)
        if not (items and choice) or accounts.existing(db, username).disabled:
            db.execute(waiting.delete().where(its))
            return None
        return _written(owner.settings, id, choice.address, items), attempts

    if (taken := await owner.database.write(take, lock)) is None:
        return
    mail, failures = taken
    failure = await smtp.send(owner.settings, mail, owner.clock())
    if failure:
        log.warning("mail is put off. %s", failure)

    def record(db: Connection) -> None:
        its = waiting.c.mail_id == mail.id
        pause = min([*retries.PAUSES[failures : failures + 1], _LONGEST_PAUSE])
        again = waiting.update().values(due_at=owner.after(pause))
        db.execute((again if failure else waiting.delete()).where(its))
        db.execute(choices.update().filter_by(username=username), {"failure": failure})

    await owner.database.write(record, lock)


def _written(settings: Settings, id: str, to: str, items: Sequence[RowMapping]) -> smtp.Mail:
    paragraphs, quoting = [], settings.mail_case_text
    for item in reversed(items[:_LISTED]):
        notice = Notice.of(item)
        lines = [notice.summary(case_text=quoting)]
        if quoting:
            lines += [notice.note and f"> {notice.note}", f"In “{item['case_name']}”"]
        lines.append(settings.page_address(notice.link(item["case_id"])))
        # Each on one line, so that no name can pass for a link of ours.
        paragraphs.append("\n".join(" ".join(line.split()) for line in lines if line))
    if len(items) > _LISTED:
        paragraphs.append(f"{len(items) - _LISTED} more: {settings.page_address('/inbox')}")
    paragraphs.append(f"-- \nTo change or stop this mail: {settings.page_address('/account')}\n")
    subject = Notice.of(items[0]).headline() if len(items) == 1 else f"{len(items)} new items"
    return smtp.Mail(id, to, f"Casewright: {subject}", "\n\n".join(paragraphs))
