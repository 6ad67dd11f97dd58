"""What a site admin does."""

import logging
from dataclasses import asdict

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.access import person
from casewright_owner.accounts import described
from casewright_owner.owner import Owner
from casewright_owner.people.passwords import require_local, set_password
from casewright_owner.store import accounts
from casewright_owner.store.accounts import Account
from casewright_wire.bus import Done
from casewright_wire.messages import accounts as messages
from casewright_wire.messages.calls import Credential

log = logging.getLogger(__name__)


def _site_admin(owner: Owner, db: Connection, credential: Credential) -> str:
    account = accounts.existing(db, person(db, credential, owner.now()).username)
    if not account.site_admin:
        raise Refusal("forbidden", "Only a site admin manages users.", "Ask a site admin.")
    return account.username


def _user(db: Connection, account: Account) -> messages.User:
    groups = accounts.groups_of(db, account.username)
    fields = asdict(account) | dict(described(account)) | {"groups": groups}
    return messages.User.model_validate(fields)


async def list_users(owner: Owner, call: messages.ListUsers) -> Page[messages.User]:
    def work(db: Connection) -> Page[messages.User]:
        _site_admin(owner, db, call.credential)
        wanted = call.query.strip().casefold()
        found = [
            each
            for each in accounts.everyone(db)
            if wanted in f"{each.username} {each.display_name or ''}".casefold()
        ]
        return Page[messages.User](**call.page(found, lambda each: _user(db, each)))

    return await owner.database.read(work)


async def create_user(owner: Owner, call: messages.CreateUser) -> messages.User:
    def check(db: Connection) -> str:
        admin = _site_admin(owner, db, call.credential)
        if accounts.account(db, call.username):
            raise Refusal("already-exists", f"There is already a user {call.username}.")
        return admin

    def work(db: Connection) -> messages.User:
        check(db)
        account = Account(call.username, password_hash, False, owner.now())
        accounts.add_account(db, account)
        return _user(db, account)

    admin = await owner.database.read(check)
    password_hash = await owner.hashing.hash(admin, call.password)
    user = await owner.database.write(work)
    log.info("%s created the user %s", admin, call.username)
    return user


async def update_user(owner: Owner, call: messages.UpdateUser) -> messages.User:
    def work(db: Connection) -> tuple[str, dict[str, bool], messages.User]:
        admin = _site_admin(owner, db, call.credential)
        account = accounts.existing(db, call.username)
        given = call.model_dump(include={"disabled", "site_admin"}, exclude_none=True)
        changed = {name: value for name, value in given.items() if value != getattr(account, name)}
        if changed and call.username == admin:
            detail = "Nobody disables or demotes themselves, so that a site admin always remains."
            raise Refusal("invalid-request", detail, "Ask another site admin.")
        if "site_admin" in changed and account.issuer and owner.settings.oidc_admin_group:
            detail = f"Whether {call.username} is a site admin follows their groups."
            raise Refusal("invalid-request", detail, "Change those at the identity provider.")
        if changed:
            accounts.update(db, call.username, **changed)
        if changed.get("disabled"):
            accounts.shut_out(db, call.username, owner.now())
        return admin, changed, _user(db, accounts.existing(db, call.username))

    admin, changed, user = await owner.database.write(work)
    for name, value in changed.items():
        log.info("%s set %s of %s to %s", admin, name, call.username, str(value).lower())
    return user


async def reset_password(owner: Owner, call: messages.ResetPassword) -> Done:
    def check(db: Connection) -> str:
        admin = _site_admin(owner, db, call.credential)
        if call.username == admin:
            detail = "Changing your own password needs the current one."
            raise Refusal("invalid-request", detail, "Use PUT /me/password.")
        require_local(db, call.username)
        return admin

    def work(db: Connection) -> None:
        check(db)
        set_password(db, call.username, password_hash)

    admin = await owner.database.read(check)
    password_hash = await owner.hashing.hash(admin, call.password)
    await owner.database.write(work)
    log.info("%s reset the password of %s", admin, call.username)
    return Done()
