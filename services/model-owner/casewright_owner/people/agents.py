"""The issuer's access tokens, which act as agents of their user and as nothing else."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection

from casewright_core.digests import digest_json
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import accounts
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.owner import Owner
from casewright_owner.people.single_sign_on import is_welcome, label, subject_in
from casewright_owner.people.tokens import SECRET_PREFIX
from casewright_owner.settings import Settings
from casewright_wire.messages.accounts import Access
from casewright_wire.messages.calls import Credential

# A token is checked against the issuer's keys this often, however long it says that it lasts.
_TRUSTED_FOR = timedelta(minutes=5)
# Room for the call that is about to be made.
_MARGIN = timedelta(minutes=1)
_SIGN_IN = "Sign in once in a browser, then try again."


async def recognise(owner: Owner, credential: Credential) -> None:
    """Stores an access token that verifies as an agent token, which the usual rules then bind."""
    issuer, secret, settings = owner.issuer, credential.secret, owner.settings
    if issuer is None or credential.door != "mcp" or secret.startswith(SECRET_PREFIX):
        return
    known = await owner.database.read(lambda db: accounts.caller(db, secret))
    if known and known.created_at > owner.after(_MARGIN - _TRUSTED_FOR):
        return
    claims = await issuer.verify(secret, settings.mcp_audience or settings.mcp_url)
    if "cnf" in claims:
        raise _refused("is bound to a key, and only bearer tokens are taken")
    access = _access(claims, settings)
    subject = subject_in(claims, settings.mcp_subject_claim or settings.oidc_subject_claim)
    client = next((claims[n] for n in ("client_id", "azp", "cid", "appid") if n in claims), "")
    now = owner.clock()
    ends = min(float(claims["exp"]), (now + _TRUSTED_FOR).timestamp())

    def decide(db: Connection) -> None:
        account = accounts.account_of(db, issuer.url, subject)
        if account is None:
            raise _refused("is of nobody known here", _SIGN_IN)
        if account.lapses_at and account.lapses_at <= written(now):
            raise _refused("is of a user who has not signed in for too long", _SIGN_IN)
        ended = account.shut_out_at and datetime.fromisoformat(account.shut_out_at).timestamp()
        welcome = is_welcome(settings, accounts.groups_of(db, account.username))
        if account.disabled or not welcome or (ended and float(claims["iat"]) <= ended):
            raise _refused("is of a user whose access was ended", "Ask a site admin.")
        # The same for every token of this user and client, so its groups outlast a refresh.
        id = "oidc-" + digest_json([issuer.url, subject, str(client)])[-24:]
        life = written(now), written(datetime.fromtimestamp(ends, UTC))
        name = label(client) or "agent"
        agent = Caller(id, account.username, "agent", name, None, access, *life)
        agent = replace(agent, used_at=life[0], stopped_in=accounts.stopped_in(db, id))
        accounts.add_credential(db, agent, secret)

    # Before the unit of work, which admits the caller by the very row that this writes.
    await owner.database.write(decide)


def _access(claims: dict[str, Any], settings: Settings) -> Access:
    """Needing a scope also keeps out ID tokens, whose audience may be the same."""
    granted = claims.get("scope") or claims.get("scp") or ""
    scopes = granted if isinstance(granted, list) else str(granted).split()
    needed: dict[Access, str] = {"draft": settings.mcp_draft_scope, "read": settings.mcp_read_scope}
    for access, scope in needed.items():
        # Entra ID is asked for api://ID/NAME, and grants NAME.
        if scope in scopes or scope.rpartition("/")[2] in scopes:
            return access
    detail = f"The access token has neither of the scopes {' and '.join(needed.values())}."
    raise Refusal("forbidden", detail, "Get a token with one of them.", lacks_scope=True)


def _refused(cause: str, next_action: str = "") -> Refusal:
    return Refusal("unauthenticated", f"The access token {cause}.", next_action)
