"""ai-provider with each real SDK, against a scripted server on loopback."""

import json
import logging
import subprocess
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from casewright_ai.service import running
from casewright_ai.settings import Settings
from casewright_core.refusal import Refusal
from casewright_core.review.records import Prompt
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.messages.provider import Complete, DescribeProvider
from casewright_wire.settings import load
from tests.integration.processes import free_port
from tests.integration.scripted_model import KEY, PROTOCOLS, Responds, Says, ScriptedModel, error

PROMPT = Prompt(instructions="Judge.", content="ロボット", answer_schema={"type": "object"})


@pytest.fixture(params=PROTOCOLS)
def model(request):
    with ScriptedModel(request.param) as scripted:
        yield scripted


class Tapped(MemoryTransport):
    async def request(self, subject, payload):
        reply = await super().request(subject, payload)
        assert KEY[8:16].encode() not in payload + reply
        return reply


@asynccontextmanager
async def provider_of(model, **changed):
    bus = Bus(Tapped())
    async with running(bus, Settings(**model.settings() | changed)):
        provider = (await bus.call(DescribeProvider())).provider

        async def complete(**other):
            named = provider.model_copy(update=other)
            return await bus.call(Complete(provider=named, prompt=PROMPT))

        yield complete


async def test_the_prompt_goes_out_as_it_is_with_a_strict_schema_and_the_key(model):
    async with provider_of(model) as complete:
        assert json.loads((await complete()).answer) == {"findings": []}
    [received] = model.received
    assert received.prompt == PROMPT.model_dump()
    assert received.headers["authorization"] == f"Bearer {KEY}"
    if model.protocol != "anthropic":
        assert received.body["response_format"]["json_schema"]["strict"] is True
    limit = "max_completion_tokens" if model.protocol == "openai" else "max_tokens"
    assert received.body[limit] == (16_384 if model.protocol == "openai-compatible" else 32_000)
    assert received.body.get("store") is (False if model.protocol == "openai" else None)


FAILURES = [
    (Says(f"I will not, {KEY}.", "refused"), "refused", "I will not, [key]."),
    (Says('{"findings": []}', "truncated"), "truncated", "CASEWRIGHT_AI_MAX_TOKENS"),
    (Says(f"Certainly! {KEY}"), "invalid-answer", "is not JSON"),
    (Says(""), "invalid-answer", "is not JSON"),
    (Says('"\ud800"'), "invalid-answer", "is not JSON"),
    (Says("[" * 100_000), "invalid-answer", "is not JSON"),
    (error(401, f"Incorrect key {KEY[:20]}***"), "misconfigured", "CASEWRIGHT_AI_API_KEY"),
    (error(404, "No model scripted-1"), "misconfigured", "No model scripted-1"),
    (error(400, f"Too long for {KEY}"), "bad-request", "Too long for [key]"),
    (error(400, "Your credit balance is too low"), "misconfigured", "billing"),
    (error(429, "insufficient_quota"), "misconfigured", "billing"),
    (error(400, "." * 280 + KEY), "bad-request", "[key]"),
    (error(429, f"Slow down, {KEY}", retry_after=7), "rate-limited", "a wait of 7 s"),
    (error(429, "Slow down", retry_after="soon"), "rate-limited", "Slow down"),
    (error(529, f"Overloaded {KEY}"), "provider-error", "529"),
    (Responds(502, f"<p>Bad gateway for {KEY}</p>"), "provider-error", "502"),
    (Responds(200, f"<p>Sign in, {KEY}</p>"), "misconfigured", "does not follow"),
    (Responds(200, {"choices": [], "error": KEY}), "misconfigured", "does not follow"),
    (Responds(307, "", {"location": "/elsewhere"}), "misconfigured", "307"),
]


async def test_each_failure_is_named_once_and_never_holds_the_key(model, caplog):
    caplog.set_level(logging.INFO)
    async with provider_of(model) as complete:
        for count, (response, kind, words) in enumerate(FAILURES, 1):
            model.script = lambda _, response=response: response
            failure = (await complete()).failure
            assert failure.kind == kind, response
            assert words in f"{failure.detail} {failure.next_action}"
            assert len(model.received) == count
    assert KEY not in caplog.text


async def test_an_answer_that_quotes_the_key_loses_it_even_when_escaped(model):
    model.script = lambda _: Says(f'["{KEY}", "\\u0073{KEY[1:]}"]')
    async with provider_of(model) as complete:
        assert json.loads((await complete()).answer) == ["[key]", "[key]"]


async def test_an_answer_that_anthropic_gave_up_on_is_no_answer_even_if_it_parses():
    with ScriptedModel("anthropic") as model:
        model.script = lambda _: Says('{"findings": []}', "abandoned")
        async with provider_of(model) as complete:
            assert (await complete()).failure.kind == "invalid-answer"


async def test_retry_after_may_be_a_date(model):
    then = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    model.script = lambda _: error(429, "Later", retry_after=then)
    async with provider_of(model) as complete:
        assert 3_000 < (await complete()).retry_after <= 3_600


async def test_a_silent_provider_times_out(model):
    model.gate.clear()
    async with provider_of(model, ai_timeout_seconds=0.2) as complete:
        failure = (await complete()).failure
    assert (failure.kind, failure.detail) == ("timeout", "The model took more than 0.2 s.")


async def test_a_provider_that_is_down_is_unreachable(model):
    async with provider_of(model, ai_base_url=f"http://127.0.0.1:{free_port()}") as complete:
        assert (await complete()).failure.kind == "unreachable"


async def test_nothing_goes_to_another_model_than_the_one_previewed(model):
    async with provider_of(model) as complete:
        assert (await complete(model="previewed")).failure.kind == "misconfigured"
    assert model.received == []


async def test_a_local_server_is_not_given_the_sdks_own_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ScriptedModel("openai-compatible") as model:
        async with provider_of(model, ai_api_key=None) as complete:
            assert (await complete()).failure is None
    assert KEY not in str(model.received[0].headers)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"ai_provider": "gemini"}, "CASEWRIGHT_AI_PROVIDER"),
        ({"ai_provider": "openai", "ai_api_key": KEY}, "needs CASEWRIGHT_AI_MODEL"),
        ({"ai_provider": "anthropic", "ai_model": "m"}, "needs CASEWRIGHT_AI_API_KEY"),
        ({"ai_provider": "openai-compatible", "ai_model": "m"}, "needs CASEWRIGHT_AI_BASE_URL"),
        ({"ai_base_url": f"http://user:{KEY}@127.0.0.1/v1"}, "no password"),
        ({"ai_base_url": f"http://127.0.0.1/v1?key={KEY}"}, "no password"),
        ({"ai_api_key": f"{KEY}\nmore"}, "CASEWRIGHT_AI_API_KEY"),
    ],
)
def test_unusable_settings_are_refused_without_repeating_a_secret(given, words):
    with pytest.raises(Refusal, match=words) as refused:
        load(Settings, **given)
    assert KEY not in str(refused.value)


def test_starting_the_service_loads_no_sdk():
    script = "import sys, casewright_ai.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "casewright_ai.model" in loaded
    assert not {"openai", "anthropic"} & set(loaded)
