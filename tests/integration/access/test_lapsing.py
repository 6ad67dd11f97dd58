"""Access that ends unless someone vouches for it again: after a week, and after a restore."""

import io
from datetime import timedelta

import pytest

from casewright_core.refusal import Refusal
from casewright_owner import backups, local
from casewright_owner.kernel.issuer import Issuer
from casewright_owner.people.single_sign_on import _derived
from casewright_owner.settings import Settings
from casewright_wire.messages import accounts, approvals, cases, drafts, grants, inbox
from casewright_wire.messages.calls import Credential
from tests.integration.in_process import OpenCase
from tests.integration.notifications.timed import Site, timed_site
from tests.integration.writing import ROBOT

SIGN_ON = {
    "oidc_issuer": "http://127.0.0.1:1",
    "oidc_client_id": "casewright",
    "public_url": "http://127.0.0.1:1",
}


def pipeline(site, by=None):
    token = site.call(accounts.IssueToken, by, name="Nightly", kind="automation", access="draft")
    return token, Credential(secret=token.token, door="bearer")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_what_the_issuer_said_lapses_after_a_reminder(tmp_path, monkeypatch, database):
    # The real exchange is in test_single_sign_on.py, where the clock cannot be set.
    async def redeem(*_, **__):
        return {"sub": "leaver", "groups": ["safety"]}

    monkeypatch.setattr(Issuer, "redeem", redeem)
    with timed_site(tmp_path, monkeypatch, database, **SIGN_ON) as site:

        def sign_in():
            state = _derived("proof")[0]
            call = accounts.FinishSingleSignOn(code="code", state=state, proof="proof")
            return Credential(secret=site.run(site.bus.call(call)).secret, door="cookie")

        def members():
            return [each.username for each in site.case.call(cases.ListMembers).items]

        site.case.call(cases.SetGroupRoles, roles={"safety": "author"})
        (token, nightly), (_, locals_own) = pipeline(site, sign_in()), pipeline(site)
        assert token.lapses_at - site.time < timedelta(days=7, seconds=1)
        site.wait(days=3, hours=23)
        assert site.call(inbox.ListInbox, nightly).items == []
        site.wait(hours=2)
        site.wait(days=2, hours=22)
        [told] = site.call(inbox.ListInbox, nightly).items
        assert (told.kind, "Nightly" in told.note) == ("sign-in-due", True)

        site.time += timedelta(hours=2)
        with pytest.raises(Refusal, match="has not signed in for too long"):
            site.call(cases.GetCase, nightly, case_id=site.case.id)
        site.wait(seconds=1)
        assert members() == ["admin"]
        assert site.call(cases.GetCase, locals_own, case_id=site.case.id).role == "admin"
        sign_in()
        assert site.call(cases.GetCase, nightly, case_id=site.case.id).role == "author"


def test_a_restore_revives_no_session_token_or_standing_approval(tmp_path):
    (tmp_path / "copy").mkdir()
    with Site(tmp_path / "first") as first:
        first.case = case = first.import_case(ROBOT)
        other, (token, nightly) = first.member("other", "admin"), pipeline(first)
        terms = {"elements": ["Sn1"], "uses": 5, "expires_at": first.time + timedelta(days=9)}
        grant = case.call(grants.GrantStandingApproval, token_id=token.id, **terms)
        backups.write(first.settings, None, backup := io.BytesIO())
        (tmp_path / "copy/signing-key.pem").write_bytes(
            (first.data / "signing-key.pem").read_bytes()
        )
    backups.restore(Settings(data=tmp_path / "copy"), io.BytesIO(backup.getvalue()), print)

    with Site(tmp_path / "copy") as site:
        here, case = {"case_id": case.id}, OpenCase(site, case.id)
        for credential, cause in ((other, "unknown, revoked"), (nightly, "suspended")):
            with pytest.raises(Refusal, match=cause):
                site.call(cases.GetCase, credential, **here)
        assert [each.suspended for each in site.call(accounts.ListTokens).items] == [True]
        site.call(accounts.ConfirmToken, token_id=token.id)

        evidence = [{"type": "SetEvidence", "element": "Sn1", "version": "2"}]
        revision = {"expected_working_revision": case.revision(), "title": "Night"}
        group = site.call(drafts.BeginGroup, nightly, **here, **revision, operations=evidence)
        revision = {"expected_working_revision": case.revision(), "group_id": group.group_id}
        site.call(drafts.SubmitGroup, nightly, **here, **revision)
        plan = site.call(approvals.MakePlan, nightly, **here, selection=approvals.Selection())
        apply = case.approval(plan).model_copy(update={"credential": nightly})
        with pytest.raises(Refusal, match="Suspended by a restore"):
            site.run(site.bus.call(apply))
        other = Credential(secret=local.open_session(site.settings, "other"), door="cookie")
        with pytest.raises(Refusal, match="admin gave it"):
            site.call(grants.ConfirmStandingApproval, other, **here, grant_id=grant.id)
        case.call(grants.ConfirmStandingApproval, grant_id=grant.id)
        assert site.run(site.bus.call(apply)).passed
