"""Which snapshots the materializer keeps decoded when they do not all fit."""

import pytest

import casewright_materializer.service
from casewright_core import sacm
from casewright_core.queries.questions import ListFindings
from casewright_materializer.settings import Settings
from casewright_wire.messages.impact import GetStatus
from tests.integration.in_process import Services
from tests.integration.writing import claim

CASE = """<AssuranceCasePackage xmlns="http://www.omg.org/spec/SACM/20220301"
  xmlns:sacm="http://www.omg.org/spec/SACM/20220301"
  xmlns:xmi="http://www.omg.org/spec/XMI/20131001">
  <argumentPackage xmlns="" xmi:id="M1">{}</argumentPackage>
</AssuranceCasePackage>"""
CLAIM = """<argumentElement xmi:type="sacm:Claim" xmi:id="G{}">
  <description><content><value content="{}"/></content></description></argumentElement>"""
SUPPORT = """<argumentElement xmi:type="sacm:AssertedInference" xmi:id="R{0}"
  target="G{0}" source="{1}"/>"""
ELEMENTS = 100
# Two ordinary cases of that size, with small drafts.
ROOM = 2 * (100 + ELEMENTS) + 50


@pytest.fixture
def services(tmp_path):
    with Services(tmp_path / "data") as running:
        settings = Settings(redis=None, cache_elements=ROOM)
        running.start(casewright_materializer.service.running(running.bus, settings))
        yield running


@pytest.fixture
def add(services, tmp_path):
    def add(parents=1, text="The brake holds."):
        """Each of the first claims is supported by all of the rest."""
        children = " ".join(f"G{n}" for n in range(parents + 1, ELEMENTS + 1))
        parts = [CLAIM.format(n, f"{n}: {text}") for n in range(1, ELEMENTS + 1)]
        parts += [SUPPORT.format(n, children) for n in range(1, parents + 1)]
        (path := tmp_path / "case.xml").write_text(CASE.format("".join(parts)))
        return services.import_case(path)

    return add


@pytest.fixture
def is_held(monkeypatch):
    """Whether a case can be read without its file. Asking brings it back."""
    reads, read = [], sacm.read
    monkeypatch.setattr(sacm, "read", lambda *given: reads.append(given) or read(*given))

    def is_held(case):
        reads.clear()
        case.ask(ListFindings())
        return not reads

    return is_held


def test_the_least_recently_used_case_makes_room(add, is_held):
    first, second = add(), add()
    assert is_held(first)
    third = add()
    assert [is_held(case) for case in (first, third, second)] == [True, True, False]


def test_plans_that_nobody_applies_evict_no_case(add, is_held):
    other, planned = add(), add()
    for number in range(3):
        planned.ready(claim(f"Claim {number}"))
        planned.plan()
    assert is_held(other)
    assert is_held(planned)


def test_superseded_and_past_versions_evict_no_case(add, is_held):
    other, promoted = add(), add()
    for number in range(3):
        promoted.ready(claim(f"Claim {number}"))
        assert promoted.apply(promoted.plan()).passed
        assert is_held(promoted)
    for version in (1, 2, 3):
        assert promoted.call(GetStatus, version=version).accepted_version == version
    assert is_held(other)
    assert is_held(promoted)


@pytest.mark.parametrize(
    "shape", [{"parents": 10}, {"text": "Long. " * 350}], ids=["links", "text"]
)
def test_links_and_text_take_room(add, is_held, shape):
    other, heavy = add(), add(**shape)
    assert is_held(heavy)
    assert not is_held(other)


def test_the_text_of_a_draft_takes_room(add, is_held):
    other, drafted = add(), add()
    drafted.ready(*(claim(f"{number} {'long ' * 3_000}") for number in range(10)))
    assert is_held(drafted)
    assert not is_held(other)


def test_a_case_heavier_than_the_cache_evicts_nothing_and_does_not_stay(add, is_held):
    other, heavy = add(), add(parents=50)
    assert [is_held(case) for case in (heavy, other, heavy)] == [True, True, False]
