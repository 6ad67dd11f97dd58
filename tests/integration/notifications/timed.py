"""A site whose clock the test sets, and whose timed work two replicas do side by side."""

import asyncio
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from casewright_owner import local
from casewright_owner.kernel import timers
from casewright_wire.messages import accounts, cases, inbox
from casewright_wire.messages.calls import Credential
from tests.integration.databases import new_database
from tests.integration.in_process import Services
from tests.integration.storage.stores import another_owner
from tests.integration.writing import ROBOT


class Site(Services):
    def call(self, kind, /, by=None, **fields):
        return self.run(self.bus.call(kind(credential=by or self.admin, **fields)))

    def member(self, username, role):
        """Their credential."""
        self.call(accounts.CreateUser, username=username, password="a long password")
        self.case.call(cases.SetMember, username=username, role=role)
        secret = local.open_session(self.settings, username)
        return Credential(secret=secret, door="cookie")

    def inbox(self):
        return self.call(inbox.ListInbox).items

    async def work(self):
        """Both replicas look for what is due at the same moment, and do it."""
        async with asyncio.TaskGroup() as tasks:
            for replica in self.replicas:
                tasks.create_task(timers.PromptRunner(replica, tasks).start_due())

    def wait(self, **span):
        self.time += timedelta(**span)
        self.run(timers.run_due(self.replicas[0]))
        self.run(self.work())

    def crash_when(self, has_begun, **span):
        """The replicas die in the middle of what is due after that long."""

        async def cut_off():
            work = asyncio.create_task(self.work())
            while not has_begun():
                assert not work.done()
                await asyncio.sleep(0.01)
            work.cancel()
            await asyncio.wait([work])

        self.time += timedelta(**span)
        self.run(cut_off())


@contextmanager
def timed_site(folder, monkeypatch, database="sqlite", **settings):
    # The owner that serves calls leaves all timed work to the replicas.
    monkeypatch.setattr(timers, "keep_running", lambda _: asyncio.sleep(0))
    # A session must outlast the months that a test lets pass.
    monkeypatch.setattr("casewright_owner.kernel.accounts.Caller.has_expired", lambda *_: False)
    monkeypatch.delitem(timers._JOBS, "credentials")
    site = Site(folder, new_database(database))
    site.settings = type(site.settings)(**site.settings.model_dump() | settings)
    with site, ExitStack() as replicas:
        site.replicas = [replicas.enter_context(another_owner(site)) for _ in range(2)]
        site.case = site.import_case(ROBOT)
        yield site
