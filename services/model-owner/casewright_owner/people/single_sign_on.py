"""People whom the issuer vouches for. Nothing is stored until it has."""

import hmac
import itertools
import logging
import re
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.cases import group_roles
from casewright_owner.cases.members import follow_groups
from casewright_owner.kernel import accounts, cases
from casewright_owner.kernel.accounts import Account
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.transactions import Transaction, transact
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.people.tokens import start_session
from casewright_owner.settings import Settings
from casewright_wire.messages import accounts as messages

if TYPE_CHECKING:
    from casewright_owner.kernel.issuer import Issuer

log = logging.getLogger(__name__)


@handles(messages.GetSignInWays)
async def ways(work: Work, _: messages.GetSignInWays) -> messages.SignInWays:
    settings = work.owner.settings
    url = settings.api_address(messages.OIDC_PATH)
    oidc = messages.SingleSignOn(name=settings.oidc_name, url=url) if work.owner.issuer else None
    return messages.SignInWays(password=settings.password_sign_in, oidc=oidc)


@handles(messages.BeginSingleSignOn)
async def begin(work: Work, _: messages.BeginSingleSignOn) -> messages.Departure:
    proof = secrets.token_urlsafe(32)
    state, nonce, verifier = _derived(proof)
    url = await _issuer(work.owner).authorization_url(state, nonce, verifier)
    return messages.Departure(url=url, state=state, proof=proof)


@handles(messages.FinishSingleSignOn)
async def finish(work: Work, call: messages.FinishSingleSignOn) -> messages.Session:
    issuer, (state, nonce, verifier) = _issuer(work.owner), _derived(call.proof)
    ours = call.proof and hmac.compare_digest(call.state.encode(), state.encode())
    if not ours or call.iss not in (None, issuer.url):
        detail = "This sign-in was not begun in this browser, or it took too long."
        raise Refusal("unauthenticated", detail, "Sign in again.")
    settings = work.owner.settings
    needs_groups = bool(settings.oidc_user_group or settings.oidc_admin_group)
    needs_groups = needs_groups or await work.owner.database.read(group_roles.are_used)
    claims = await issuer.redeem(call.code, nonce, verifier, needs_groups=needs_groups)
    subject = subject_in(claims, settings.oidc_subject_claim)
    if needs_groups:
        _require_groups_listed(claims, settings.oidc_groups_claim)
    groups = _groups(claims.get(settings.oidc_groups_claim))
    welcome = is_welcome(settings, groups)

    def decide(transaction: Transaction) -> messages.Session | None:
        db = transaction.db
        # One from before the site chose another claim is known by its `sub`, this last time.
        known = (accounts.account_of(db, issuer.url, each) for each in (subject, claims["sub"]))
        account = next(filter(None, known), None)
        if account is None and not welcome:
            return None
        account = account or _enrol(work.owner, db, issuer.url, claims)
        accounts.update(
            db, account.username, subject=subject, display_name=label(claims.get("name"))
        )
        follow(settings, transaction, account, groups)
        if welcome:
            until = work.owner.after(timedelta(settings.oidc_lapse_days))
            accounts.vouch_for(db, account.username, until)
            return start_session(db, account, work.owner.clock())
        # Returned and not raised, because this must be committed.
        accounts.shut_out(db, account.username, work.owner.now())
        return None

    # `work.commit_site` less its admission of a caller, since nobody is one yet.
    session = await transact(work.owner, decide)
    if session is None:
        detail = "Your account is not in the group that may use this site."
        raise Refusal("forbidden", detail, "Ask whoever runs your identity provider.")
    log.info("%s signed in through the identity provider", session.username)
    return session


def is_welcome(settings: Settings, groups: list[str]) -> bool:
    needed = settings.oidc_user_group
    return needed is None or _is_in(needed, groups) or _is_in(settings.oidc_admin_group, groups)


def _is_in(group: str | None, groups: list[str]) -> bool:
    return group is not None and (group in groups or f"/{group}" in groups)


def subject_in(claims: dict[str, Any], claim: str) -> str:
    if not (isinstance(subject := claims.get(claim), str) and subject):
        detail = f"The token has no claim `{claim}`, by which this site tells people apart."
        raise Refusal("unauthenticated", detail, "Tell the operator.")
    return subject


def _require_groups_listed(claims: dict[str, Any], claim: str) -> None:
    """Entra ID leaves a long list out, and says so. That is not a list of none."""
    elsewhere = claims.get("_claim_names")
    is_left_out = claims.get("hasgroups") or (isinstance(elsewhere, dict) and claim in elsewhere)
    if is_left_out and claim not in claims:
        raise Refusal(
            "forbidden",
            "The identity provider left out your groups, because you are in too many. Nothing "
            "about your account was changed.",
            "Ask whoever runs it to send only the groups that are assigned to this application.",
        )


def label(claim: Any) -> str | None:
    """A claim as a name to show."""
    if not isinstance(claim, str):
        return None
    return "".join(c if c.isprintable() else " " for c in claim[:200]).strip() or None


def _issuer(owner: Owner) -> "Issuer":
    if owner.issuer is None:
        raise Refusal("not-found", "This site has no single sign-on.", "Use a password.")
    return owner.issuer


def _derived(proof: str) -> tuple[str, str, str]:
    """State, nonce and PKCE verifier. None of them reveals the proof or another."""
    uses = (b"state", b"nonce", b"verifier")
    state, nonce, verifier = (hmac.digest(proof.encode(), use, "sha256").hex() for use in uses)
    return state, nonce, verifier


def _groups(claim: Any) -> list[str]:
    # Some issuers send a lone group as a string. A name is never altered: it might become another.
    names = claim if isinstance(claim, list) else [claim]
    return sorted({n for n in names if isinstance(n, str) and n.isprintable() and len(n) <= 300})


def _enrol(owner: Owner, db: Connection, issuer: str, claims: dict[str, Any]) -> Account:
    """The name is only a label, fixed from now on. One that is taken is never the same account."""
    offered = (claims.get(name) for name in (owner.settings.oidc_username_claim, "email", "sub"))
    cleaned = (re.sub(r"[^\w.@+-]+", "-", label(each) or "").strip(".@+-") for each in offered)
    wanted = next(filter(None, cleaned), "user")[:120]
    taken = {each.username.casefold() for each in accounts.everyone(db)}
    names = itertools.chain([wanted], (f"{wanted}-{n}" for n in itertools.count(2)))
    username = next(name for name in names if name.casefold() not in taken)
    account = Account(username, None, False, owner.now(), issuer, claims["sub"])
    accounts.add_account(db, account)
    return account


def follow(
    settings: Settings, transaction: Transaction, account: Account, groups: list[str]
) -> None:
    """Gives a user what these groups give, and takes away what others gave."""
    db, username = transaction.db, account.username
    if settings.oidc_admin_group:
        accounts.update(db, username, site_admin=_is_in(settings.oidc_admin_group, groups))
    accounts.set_groups(db, username, groups)
    for case_id in group_roles.cases_touching(db, username):
        follow_groups(transaction.change(cases.by_id(db, case_id), username), only=username)
