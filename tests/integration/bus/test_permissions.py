"""deploy/nats.conf on a real broker: what each service's credentials do and do not allow."""

import asyncio
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import iter_modules

import nats
import pytest

import casewright_wire.messages
from casewright_wire.bus import Bus, Request
from casewright_wire.messages import accounts, approvals, cases, commits, provider
from casewright_wire.messages.calls import Credential
from casewright_wire.nats import NatsTransport
from tests.integration.agents import connected_agent
from tests.integration.cluster import NAMES, Cluster, DeployedBroker
from tests.integration.observing import everything, ready
from tests.integration.processes import free_port
from tests.integration.writing import ROBOT, claim

CALLERS = {
    "owner": {"web", "mcp-gateway"},
    "commit": {"apply-gate"},
    "runs": {"sccg-review"},
    "gate": {"web"},
    "review": {"web"},
    "provider": {"sccg-review"},
    "materializer": {"model-owner"},
}


def answerers():
    """The service behind each namespace that any message has."""
    for module in iter_modules(casewright_wire.messages.__path__, "casewright_wire.messages."):
        import_module(module.name)
    kinds = [Request]
    for kind in kinds:
        kinds += kind.__subclasses__()
    ours = (kind for kind in kinds if kind.__module__.startswith("casewright"))
    named = (kind for kind in ours if hasattr(kind, "namespace"))
    return {k.namespace: k.service for k in named if not k.namespace.startswith("health.")}


class User:
    """A plain connection with one service's credentials, which hears what the broker denies."""

    def __init__(self):
        self.client, self._denials = nats.NATS(), []

    async def note(self, error):
        self._denials.append(str(error))

    async def may(self, action):
        self._denials.clear()
        await action
        # The first flush's ping overtakes what the client has buffered.
        await self.client.flush()
        await self.client.flush()
        assert all("permissions violation" in denial for denial in self._denials)
        return not self._denials


@asynccontextmanager
async def connected(broker, name):
    user = User()
    await user.client.connect(broker.url_for(name), error_cb=user.note, allow_reconnect=False)
    try:
        yield user
    finally:
        await user.client.close()


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    server = DeployedBroker(tmp_path_factory.mktemp("broker")).start()
    yield server
    server.stop()


@pytest.mark.parametrize("name", NAMES)
async def test_a_service_calls_answers_and_hears_only_what_is_its_own(broker, name):
    behind = answerers()
    assert behind.keys() == CALLERS.keys()
    async with connected(broker, name) as user:
        publish, subscribe = user.client.publish, user.client.subscribe
        for namespace, callers in CALLERS.items():
            for caller in NAMES:
                for replica in ("", ".1f"):
                    subject = f"casewright.{namespace}.Request.{caller}{replica}"
                    allowed = caller == name and name in callers
                    assert await user.may(publish(subject)) == allowed, subject
            for queue in ("", "replicas"):
                listening = subscribe(f"casewright.{namespace}.Request.*", queue)
                assert await user.may(listening) == (behind[namespace] == name), namespace
        for other in NAMES:
            assert await user.may(subscribe(f"_INBOX.{other}.>")) == (other == name), other
        for subject in (">", "_INBOX.>", "_INBOX.*.*.*", "casewright.>"):
            assert not await user.may(subscribe(subject)), subject
        assert await user.may(publish("casewright.events.1f")) == (name == "model-owner")
        assert await user.may(subscribe("casewright.events.1f")) == (name == "web")
        if name in ("web", "mcp-gateway"):
            assert [n for n in NAMES if await user.may(publish(f"_INBOX.{n}.1f.1"))] == []


async def test_nobody_connects_without_a_password(broker):
    for url in (broker.url, broker.url.replace("//", "//web:wrong@")):
        with pytest.raises(nats.errors.Error, match="Authorization Violation"):
            await nats.connect(url, allow_reconnect=False, error_cb=User().note)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # A preview asks the provider service, and sends nothing to this reserved port.
    model = {"CASEWRIGHT_AI_PROVIDER": "openai-compatible", "CASEWRIGHT_AI_MODEL": "unused"}
    model["CASEWRIGHT_AI_BASE_URL"] = f"http://127.0.0.1:{free_port()}/v1"
    with Cluster(tmp_path_factory.mktemp("cluster"), env=model) as running:
        yield running.start()


async def test_the_main_job_needs_nothing_that_is_denied(cluster):
    person = cluster.admin()
    case = person.import_case(ROBOT.read_bytes() + b"<!--" + b" padding" * 100_000 + b"-->")
    case.consent(mcp=True, ai_review=True)
    gateway = cluster.replicas["mcp-gateway"][0]
    async with connected_agent(f"{gateway.url}/mcp", person.token(cases=[case])) as agent:
        place = {"case_id": case.id, "expected_working_revision": 0}
        staged = await agent.call(
            "begin_change_group", title="Horn", operations=[claim("The horn sounds")], **place
        )
        place |= {"expected_working_revision": 1, "group_id": staged["group_id"]}
        await agent.call("submit_change_group", **place)
    assert case.request("POST", "reviews/preview", json={"elements": ["G1"]}).is_success
    assert case.apply(case.plan())["passed"]
    assert b"The horn sounds" in case.export()
    assert cluster.readiness("mcp-gateway").is_success
    assert "Violation" not in cluster.nats.output()


async def test_the_gateways_credentials_reach_no_commit_gate_or_provider(cluster):
    """Even with an approver's own session in hand."""
    person = cluster.admin()
    case = person.import_case(ROBOT)
    ready(case, claim("The horn sounds"))
    plan, before = case.plan(), everything(case)
    session = Credential(secret=person.http.cookies["casewright_session"], door="cookie")
    about = {"credential": session, "case_id": case.id}
    approval = {"schema_version": 1, "plan_digest": plan["plan_digest"]}
    approval["granted_approvals"] = plan["required_approvals"]
    forbidden = [
        commits.GetPlanState(**about, plan_id=plan["id"]),
        approvals.ApplyPlan(**about, plan_id=plan["id"], request=approval),
        provider.DescribeProvider(),
    ]
    async with NatsTransport(cluster.nats.url_for("mcp-gateway"), "mcp-gateway").open() as link:
        bus = Bus(link)
        calls = [asyncio.create_task(bus.call(each)) for each in forbidden]
        assert (await bus.call(cases.GetCase(**about))).id == case.id
        answered, waiting = await asyncio.wait(calls, timeout=1)
        for call in waiting:
            call.cancel()
    assert answered == set()
    for request in forbidden:
        assert f'Subject "{request.subject()}.mcp-gateway"' in cluster.nats.output()
    assert everything(case) == before


async def test_a_forged_reply_subject_gets_nothing_published(cluster):
    subject = f"{accounts.Identify.subject()}.mcp-gateway"
    async with (
        connected(cluster.nats, "mcp-gateway") as gateway,
        connected(cluster.nats, "web") as web,
    ):
        # The owner may publish to both of these, and the gateway to neither.
        forged = ["_INBOX.web.forged.1", "casewright.events.forged"]
        watching = [await web.client.subscribe(each) for each in forged]
        assert await web.may(asyncio.sleep(0))
        honest = await gateway.client.subscribe("_INBOX.mcp-gateway.honest.1")
        for reply in (*forged, honest.subject):
            await gateway.client.publish(subject, b"L\x80", reply)
        # Requests are taken in order, so the forged ones have had their turn by now.
        frames = [(await honest.next_msg(30)).data[:1] for _ in range(2)]
        assert frames == [b"T", b"L"]
        assert await web.may(asyncio.sleep(0))
        assert [each.pending_msgs for each in watching] == [0, 0]
