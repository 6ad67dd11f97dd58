"""Choosing how to be mailed. An address is used once its owner has typed the code sent to it."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import Connection

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.owner import new_id
from casewright_owner.kernel.transactions import Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.mail import smtp
from casewright_owner.mail.store import choice_of, choices, next_mail, waiting
from casewright_owner.settings import Settings
from casewright_wire.messages import mail as messages

_CODE_LIFE, _BETWEEN_CODES = timedelta(hours=1), timedelta(minutes=1)
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def _shown(db: Connection, settings: Settings, username: str) -> messages.MailChoice:
    site = {"available": bool(settings.smtp), "case_text": settings.mail_case_text}
    choice = choice_of(db, username)
    return messages.MailChoice.model_validate(site | (choice._asdict() if choice else {}))


def _is_within(span: timedelta, time: str | None, now: datetime) -> bool:
    return time is not None and abs(now - datetime.fromisoformat(time)) < span


@handles(messages.GetMailChoice)
async def get_choice(work: Work, _: messages.GetMailChoice) -> messages.MailChoice:
    return await work.read_site(lambda db, caller: _shown(db, work.owner.settings, caller.username))


@handles(messages.SetMailChoice)
async def set_choice(work: Work, call: messages.SetMailChoice) -> messages.MailChoice:
    settings, code = work.owner.settings, "".join(secrets.choice(_LETTERS) for _ in range(8))

    def decide(transaction: Transaction, caller: Caller) -> tuple[messages.MailChoice, bool]:
        db, now, username = transaction.db, transaction.now, caller.username
        if call.frequency != "never" and not (settings.smtp and call.address):
            detail = "Mail needs an address." if settings.smtp else "This site sends no mail."
            action = "Give one." if settings.smtp else "Ask the operator to set up mail."
            raise Refusal("invalid-request", detail, action)
        old = choice_of(db, username)
        confirmed = bool(old and old.confirmed and old.address == call.address)
        row = call.model_dump(include={"frequency", "address", "hour"})
        row |= {"confirmed": confirmed, "failure": None, "code_digest": None}
        if needs_code := call.frequency != "never" and not confirmed:
            if old and _is_within(_BETWEEN_CODES, old.code_sent_at, now):
                raise Refusal("rate-limited", "A code was sent just now.", "Wait a minute.")
            row |= {"code_digest": digest(code.encode()), "code_sent_at": written(now)}
        own = choices.update().filter_by(username=username)
        db.execute(own if old else choices.insert().values(username=username), row)
        if confirmed and call.frequency != "never":
            due_at = next_mail(call.frequency, call.hour, now)
            db.execute(waiting.update().filter_by(username=username).values(due_at=due_at))
        else:
            db.execute(waiting.delete().where(waiting.c.username == username))
        return _shown(db, settings, username), needs_code

    choice, needs_code = await work.commit_site(decide)
    if needs_code and choice.address:
        body = (
            f"Your code is {code}. It works for an hour.\n\n"
            f"Type it at {settings.page_address('/account')} to get mail from Casewright at this "
            "address. If you did not ask for that, do nothing.\n"
        )
        mail = smtp.Mail(new_id("code"), choice.address, "Confirm your address", body)
        choice.failure = await smtp.send(settings, mail, work.owner.clock())
    return choice


@handles(messages.ConfirmAddress)
async def confirm(work: Work, call: messages.ConfirmAddress) -> messages.MailChoice:
    def decide(transaction: Transaction, caller: Caller) -> messages.MailChoice:
        db, choice = transaction.db, choice_of(transaction.db, caller.username)
        if not choice or choice.code_digest != digest(call.code.encode()):
            detail = "That is not the latest code that was sent."
            raise Refusal("invalid-request", detail, "Check it, or ask for a new one.")
        if not _is_within(_CODE_LIFE, choice.code_sent_at, transaction.now):
            raise Refusal("invalid-request", "That code has expired.", "Ask for a new one.")
        db.execute(choices.update().filter_by(username=caller.username), {"confirmed": True})
        return _shown(db, work.owner.settings, caller.username)

    return await work.commit_site(decide)
