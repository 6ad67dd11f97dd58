"""Each kind of write, with each of its steps of storage failing in turn: it is all or nothing."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import Engine, event, select
from sqlalchemy.exc import OperationalError

from casewright_core.digests import digest
from casewright_core.queries.questions import ListFindings
from casewright_core.refusal import Refusal
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.kernel.tables import metadata
from casewright_owner.kernel.unit_of_work import HANDLERS
from casewright_owner.plans.store import plans
from casewright_owner.standing_approvals import store as stored_grants
from casewright_wire.messages import (
    accounts,
    approvals,
    assessment,
    cards,
    cases,
    comments,
    drafts,
    evidence,
    grants,
    impact,
    inbox,
    mail,
    registers,
    reports,
    reviews,
    runs,
    waivers,
    webhooks,
)
from casewright_wire.messages.files import PIECE_BYTES, Upload
from tests.integration.databases import KINDS, database
from tests.integration.notifications.receivers import mail_server
from tests.integration.notifications.timed import timed_site
from tests.integration.processes import free_port
from tests.integration.review.test_review_ending import answered_run
from tests.integration.writing import ROBOT, claim, reword
from tests.unit.conversion.cases import fixture

# Some things are written ahead of a change on purpose, and count for nothing without it: a file
# that no row names, a used-up guess, a plan that was not applied, and ids that are never reused.
_LASTING = {
    name: select(
        *(c for c in table.c if (name, c.name) not in {("cases", "stamp"), ("cases", "counters")})
    )
    for name, table in metadata.tables.items()
    if name not in ("files", "guesses")
}
_LASTING["plans"] = _LASTING["plans"].where(plans.c.receipt.is_not(None))
# They need a role that may write, and store nothing of their own.
NO_WRITES = {"Gather", "PreviewRegister", "AbandonUpload"}


class Saboteur:
    """Stands in for the test's bus, and lets a call through only once every step has failed."""

    def __init__(self, site, monkeypatch, db):
        self._db, self._bus, self._left = db, site.bus, None
        self.failed_kinds, self.failures = set(), 0
        request = site.transport.request

        def may_fail(put):
            def put_or_fail(*given):
                self._step(OSError("injected"))
                return put(*given)

            return put_or_fail

        async def note_kind(subject, payload):
            before = self.failures
            reply = await request(subject, payload)
            self.failed_kinds.update([subject.rpartition(".")[2]] * (self.failures > before))
            return reply

        for name in ("_put", "put_incoming"):
            monkeypatch.setattr(FileStore, name, may_fail(getattr(FileStore, name)))
        monkeypatch.setattr(site.transport, "request", note_kind)
        # On a busy machine, the owner could take an injected failure for a frozen database.
        monkeypatch.setattr("casewright_owner.kernel.database._SLOW_SECONDS", float("inf"))

    def _step(self, fault):
        if self._left is not None:
            self._left -= 1
            if self._left == -1:
                self.failures += 1
                raise fault

    @contextmanager
    def _failing(self, step):
        broken = OperationalError(None, None, OSError("injected"))

        def execute(connection, _, statement, *__):
            if statement.startswith(("INSERT", "UPDATE", "DELETE")):
                connection.info["wrote"] = True
                self._step(broken)

        def commit(connection):
            if connection.info.pop("wrote", False):
                self._step(broken)

        hooks = [(Engine, "before_cursor_execute", execute), (Engine, "commit", commit)]
        for hook in hooks:
            event.listen(*hook)
        self._left = step
        try:
            yield
        finally:
            self._left = None
            for hook in hooks:
                event.remove(*hook)

    def _stored(self):
        return {name: sorted(map(repr, self._db.execute(q))) for name, q in _LASTING.items()}

    async def call(self, message):
        before, step = self._stored(), 0
        while True:
            failures = self.failures
            try:
                with self._failing(step):
                    return await self._bus.call(message)
            except Refusal:
                if self.failures == failures:
                    raise
            assert self._stored() == before, f"{type(message).__name__}, step {step}"
            step += 1


def _of_people(site, mailbox):
    other = site.member("other", "approver")
    site.call(
        accounts.ChangePassword, other, current_password="a long password", new_password="x" * 9
    )
    site.call(accounts.ResetPassword, username="other", password="y" * 9)
    session = site.run(site.bus.call(accounts.SignIn(username="other", password="y" * 9)))
    site.call(accounts.SignOut, other.model_copy(update={"secret": session.secret}))
    site.call(accounts.UpdateUser, username="other", disabled=True)
    site.case.call(cases.RemoveMember, username="other")
    site.call(mail.SetMailChoice, frequency="at-once", address="admin@team.test")
    site.call(mail.ConfirmAddress, code=re.search(r"code is (\w+)", mailbox.seen[-1].text)[1])
    hook = site.case.call(webhooks.AddWebhook, url=f"http://{site.settings.webhook_hosts[7:]}/a")

    token = site.call(accounts.IssueToken, name="Night", kind="automation", access="draft")
    terms = {"elements": ["Sn1"], "uses": 1, "expires_at": site.time + timedelta(days=1)}
    grant = site.case.call(grants.GrantStandingApproval, token_id=token.id, **terms)
    with database(site) as db:
        stored_grants.set_suspended(db, True)
    site.case.call(grants.ConfirmStandingApproval, grant_id=grant.id)
    site.case.call(grants.RevokeStandingApproval, grant_id=grant.id)
    site.case.call(cases.StopAgent, token_id=token.id)
    for kind in (accounts.ConfirmToken, accounts.RevokeToken):
        site.call(kind, token_id=token.id)
    site.case.call(cases.SetGroupRoles, roles={"safety": "viewer"})
    return hook


def _of_drafts(case):
    own = {"group_id": case.revise(drafts.BeginGroup, title="A", operations=[claim("A")]).group_id}
    case.revise(drafts.StageOperations, **own, operations=[claim("B")])
    case.revise(drafts.UndoLastBatch)
    case.revise(drafts.RedoLastBatch)
    case.revise(drafts.UnstageOperations, **own)
    case.revise(drafts.ReplaceGroup, **own, operations=[claim("C")])
    case.revise(drafts.SubmitGroup, **own)
    case.call(cards.MarkCardSeen, **own, digest=case.call(cards.GetCard, **own).digest)
    case.revise(drafts.RequestChanges, **own, note="Say more")
    case.revise(drafts.SubmitGroup, **own)
    for kind in (drafts.ReopenGroup, drafts.RejectGroup, drafts.RestoreGroup):
        case.revise(kind, **own)
    finding = case.ask(ListFindings(severity="advisory")).items[0]
    waiver = case.call(waivers.WaiveFinding, finding_id=finding.id, reason="It is meant")
    case.call(waivers.WithdrawWaiver, waiver_id=waiver.id)
    revised = Upload.of(case.export().replace(b"robot", b"truck"), name="a.xml")
    case.revise(drafts.StageFile, files=[revised], base_version=1)
    case.revise(registers.StageRegister, name="H", file=Upload.of(b"ID,Hazard\nH1,Fire", name="h"))
    case.revise(
        registers.Instantiate, pattern="hazards", parent="G1", register="H", values={"System": "it"}
    )
    case.call(
        drafts.ImportProposals, files=[Upload.of(fixture("levelling.afpatch.json"), name="p")]
    )
    case.revise(drafts.DiscardDraft)
    case.services.run(case.services.bus.call(runs.FinishRun(**answered_run(case))))
    case.revise(drafts.DiscardDraft)
    case.call(reviews.CancelReview, review_id=answered_run(case)["review_id"])


def _of_versions(case):
    piece, upload = bytes(PIECE_BYTES), {"upload_id": "0" * 32}
    case.call(evidence.PutPiece, **upload, index=0, piece=piece)
    file = case.call(
        evidence.FinishUpload, **upload, name="a", digest=digest(b"A"), count=0, rest=b"A"
    )
    case.ready({"type": "SetEvidence", "element": "Sn1", "digest": file.digest})
    assert case.apply(case.plan()).passed
    edit = approvals.DirectEdit(
        expected_working_revision=case.revision(),
        operations=[reword("G2", "It sees legs.")],
        granted_approvals=["atomic-commit-approval"],
    )
    assert case.call(approvals.EditAccepted, edit=edit).passed
    suspects = {each.element: each.digest for each in case.call(impact.GetImpact).items}
    case.call(impact.ClearClaims, claims=suspects, reason="Looked")
    assert case.apply(case.plan(revert_to=2)).passed
    case.call(reports.NameBaseline, name="Handover")


def _of_assessment(site):
    assessor, case = site.member("assessor", "assessor"), site.case

    def assess(kind, **fields):
        return site.call(kind, assessor, case_id=case.id, **fields)

    assess(assessment.AcceptBranch, element="G1", version=4)
    assess(assessment.GiveVerdict, element="G2", version=4, verdict="rejected", note="No")
    raised = assess(
        comments.AddComment, subject_id="G2", text="A", nonconformity={"severity": "minor"}
    )
    thread = {"comment_id": raised.id}
    case.call(comments.SetNonconformity, **thread, assignee="admin")
    reply = case.call(comments.ReplyComment, **thread, text="B", audience="everyone")
    assess(comments.MarkThreadRead, **thread, up_to=reply.id)
    assess(comments.ResolveComment, **thread)
    assess(comments.ReopenComment, **thread)
    read = assess(assessment.ReadStatement, baseline="Handover").statement_digest
    signed = {"baseline": "Handover", "verdict": "rejected", "conclusion": "Not yet"}
    assess(assessment.SignOffBaseline, **signed, statement_digest=read)
    site.call(inbox.MarkItemRead, item_id=site.inbox()[0].id)
    site.call(inbox.MarkInboxRead)


def _of_cases(site, hook):
    ping = site.case.call(webhooks.PingWebhook, webhook_id=hook.id)
    site.case.call(webhooks.RetryDelivery, webhook_id=hook.id, delivery_id=ping.id)
    site.case.call(webhooks.RemoveWebhook, webhook_id=hook.id)
    site.call(cases.CreateCase, files=[Upload.of(fixture("lift.gsn.yaml"), name="lift.yaml")])
    case = site.import_case(ROBOT)
    case.call(cases.RenameCase, name="Mistake")
    case.call(cases.SetRules, independent_approver=True)
    case.call(cases.SetArchived, archived=True)
    case.call(cases.DeleteCase)


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("kind", KINDS)
def test_a_failure_at_any_step_of_any_write_leaves_nothing_of_it(tmp_path, monkeypatch, kind):
    with mail_server() as mailbox:
        given = {"public_url": "https://cases.test", "mail_from": "cases@team.test"}
        given["smtp"] = f"smtp+plain://127.0.0.1:{mailbox.port}"
        given["webhook_hosts"] = f"http://127.0.0.1:{free_port()}"
        with timed_site(tmp_path, monkeypatch, kind, **given) as site, database(site) as db:
            site.bus = saboteur = Saboteur(site, monkeypatch, db)
            site.run(saboteur.call(approvals.GetSigningKey()))
            hook = _of_people(site, mailbox)
            _of_drafts(site.case)
            _of_versions(site.case)
            _of_assessment(site)
            _of_cases(site, hook)
    writes = {
        each.__name__ for each in HANDLERS if getattr(each, "needs", None) and each.needs.writes
    }
    reads = {name for name in writes if name.startswith(("Get", "List"))}
    assert writes - reads - saboteur.failed_kinds == NO_WRITES
    print(saboteur.failures, "failures in", len(saboteur.failed_kinds), "kinds of call")
