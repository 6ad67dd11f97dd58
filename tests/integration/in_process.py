"""The real owner, materializer and gate in the test's own process, with a clock it can set."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import casewright_gate.service
import casewright_gate.settings
import casewright_materializer.service
import casewright_materializer.settings
import casewright_owner.service
import casewright_owner.settings
from casewright_core.approval.evaluation import ApplyRequest
from casewright_core.queries import questions
from casewright_owner import local
from casewright_wire.bus import Bus, Unreachable
from casewright_wire.memory import MemoryTransport
from casewright_wire.messages import approvals, cases, drafts
from casewright_wire.messages.calls import Credential
from casewright_wire.messages.files import Upload


class FaultyTransport(MemoryTransport):
    """`faults` maps the number of a request, counted from `requests = 0`, to what befalls it."""

    def __init__(self):
        super().__init__()
        self.requests, self.faults = 0, {}

    async def request(self, subject, payload):
        fault = self.faults.get(self.requests)
        self.requests += 1
        if fault == "request lost":
            raise Unreachable(subject)
        reply = await super().request(subject, payload)
        if fault == "reply lost":
            raise Unreachable(subject)
        return reply


class Services:
    def __init__(self, data, database=None):
        self.data, self.database = data, database
        self.time = datetime.now(UTC)
        self.transport = FaultyTransport()
        self.bus = Bus(self.transport)
        self.settings = casewright_owner.settings.Settings(
            data=data, database=database, admin_password="admin password", rate_limit=1e9
        )
        self._runner, self._running = asyncio.Runner(), AsyncExitStack()

    def __enter__(self):
        gate = casewright_gate.settings.Settings(data=self.data)
        self.start(casewright_owner.service.running(self.bus, self.settings, lambda: self.time))
        self.start(casewright_gate.service.running(self.bus, gate, lambda: self.time))
        self.forget_snapshots()
        self.admin = Credential(secret=local.open_session(self.settings, "admin"), door="cookie")
        return self

    def __exit__(self, *_):
        self.run(self._running.aclose())
        self._runner.close()

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def start(self, service):
        self.run(self._running.enter_async_context(service))

    def forget_snapshots(self):
        settings = casewright_materializer.settings.Settings(redis=None)
        self.start(casewright_materializer.service.running(self.bus, settings))

    def import_case(self, path):
        files = [Upload.of(path.read_bytes(), name=path.name)]
        created = self.run(self.bus.call(cases.CreateCase(credential=self.admin, files=files)))
        return OpenCase(self, created.id)


class OpenCase:
    def __init__(self, services, id):
        self.services, self.id = services, id

    def message(self, kind, **fields):
        return kind(credential=self.services.admin, case_id=self.id, **fields)

    def call(self, kind, **fields):
        return self.services.run(self.services.bus.call(self.message(kind, **fields)))

    def revision(self):
        return self.call(cases.GetCase).working_revision

    def revise(self, kind, **fields):
        return self.call(kind, expected_working_revision=self.revision(), **fields)

    def ask(self, question, view="working"):
        services = self.services
        return services.run(cases.read(services.bus, services.admin, self.id, question, view))

    def ready(self, *operations):
        group_id = self.revise(drafts.BeginGroup, title="A", operations=operations).group_id
        self.revise(drafts.SubmitGroup, group_id=group_id)
        return group_id

    def plan(self, **selection):
        return self.call(approvals.MakePlan, selection=approvals.Selection(**selection))

    def approval(self, plan):
        request = ApplyRequest(
            schema_version=1,
            plan_digest=plan.plan_digest,
            granted_approvals=plan.required_approvals,
        )
        return self.message(approvals.ApplyPlan, plan_id=plan.id, request=request)

    def apply(self, plan):
        return self.services.run(self.services.bus.call(self.approval(plan)))

    def export(self):
        return self.call(cases.Export).content

    def fields(self, view):
        """Every field of every record, by (id, field). A citation's text is not its own."""
        kinds = (questions.FindElements, questions.ListLinks)
        kinds += (questions.ListModules, questions.ListTerms)
        found = {}
        for kind in kinds:
            answer = self.ask(kind(limit=1000), view)
            assert answer.draft_error is None
            for item in answer.items:
                shown = item.model_dump(exclude={"groups", "change", "element_count", "status"})
                if shown.get("citation"):
                    del shown["text"]
                for each in shown.pop("translations", ()):
                    shown[f"{each['field']}@{each['language']}"] = each["text"]
                shown |= {k: v for k, v in (shown.pop("evidence", None) or {}).items() if v}
                found |= {(item.id, field): value for field, value in shown.items()}
        return found
