"""What a site admin does."""

import logging
from dataclasses import asdict

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.kernel import accounts
from casewright_owner.kernel.accounts import Account, Caller
from casewright_owner.kernel.transactions import Transaction
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.people.passwords import require_local, set_password
from casewright_owner.people.tokens import described
from casewright_wire.bus import Done
from casewright_wire.messages import accounts as messages

log = logging.getLogger(__name__)


def _user(db: Connection, account: Account) -> messages.User:
    groups = accounts.groups_of(db, account.username)
    fields = asdict(account) | dict(described(account)) | {"groups": groups}
    return messages.User.model_validate(fields)


@handles(messages.ListUsers)
async def list_users(work: Work, call: messages.ListUsers) -> Page[messages.User]:
    def load(db: Connection, _: Caller) -> Page[messages.User]:
        wanted = call.query.strip().casefold()
        found = [
            each
            for each in accounts.everyone(db)
            if wanted in f"{each.username} {each.display_name or ''}".casefold()
        ]
        return Page[messages.User](**call.page(found, lambda each: _user(db, each)))

    return await work.read_site(load)


@handles(messages.CreateUser)
async def create_user(work: Work, call: messages.CreateUser) -> messages.User:
    def check(db: Connection, caller: Caller) -> str:
        admin = caller.username
        for each in accounts.everyone(db):
            if each.username.casefold() == call.username.casefold():
                raise Refusal("already-exists", f"There is already a user {each.username}.")
        return admin

    def decide(transaction: Transaction, caller: Caller) -> messages.User:
        db = transaction.db
        check(db, caller)
        account = Account(call.username, password_hash, False, work.owner.now())
        accounts.add_account(db, account)
        return _user(db, account)

    admin = await work.read_site(check)
    password_hash = await work.owner.hashing.hash(admin, call.password)
    user = await work.commit_site(decide)
    log.info("%s created the user %s", admin, call.username)
    return user


@handles(messages.UpdateUser)
async def update_user(work: Work, call: messages.UpdateUser) -> messages.User:
    def decide(
        transaction: Transaction, caller: Caller
    ) -> tuple[str, dict[str, bool], messages.User]:
        db, admin = transaction.db, caller.username
        account = accounts.existing(db, call.username)
        given = call.model_dump(include={"disabled", "site_admin"}, exclude_none=True)
        changed = {name: value for name, value in given.items() if value != getattr(account, name)}
        if changed and call.username == admin:
            detail = "Nobody disables or demotes themselves, so that a site admin always remains."
            raise Refusal("invalid-request", detail, "Ask another site admin.")
        if "site_admin" in changed and account.issuer and work.owner.settings.oidc_admin_group:
            detail = f"Whether {call.username} is a site admin follows their groups."
            raise Refusal("invalid-request", detail, "Change those at the identity provider.")
        if changed:
            accounts.update(db, call.username, **changed)
        if "disabled" in changed:
            transaction.publish_to_cases_of(call.username, "membership", admin)
        if changed.get("disabled"):
            accounts.shut_out(db, call.username, work.owner.now())
        return admin, changed, _user(db, accounts.existing(db, call.username))

    admin, changed, user = await work.commit_site(decide)
    for name, value in changed.items():
        log.info("%s set %s of %s to %s", admin, name, call.username, str(value).lower())
    return user


@handles(messages.ResetPassword)
async def reset_password(work: Work, call: messages.ResetPassword) -> Done:
    def check(db: Connection, caller: Caller) -> str:
        admin = caller.username
        if call.username == admin:
            detail = "Changing your own password needs the current one."
            raise Refusal("invalid-request", detail, "Use PUT /me/password.")
        require_local(db, call.username)
        return admin

    def decide(transaction: Transaction, caller: Caller) -> None:
        db = transaction.db
        check(db, caller)
        set_password(db, call.username, password_hash)

    admin = await work.read_site(check)
    password_hash = await work.owner.hashing.hash(admin, call.password)
    await work.commit_site(decide)
    log.info("%s reset the password of %s", admin, call.username)
    return Done()
