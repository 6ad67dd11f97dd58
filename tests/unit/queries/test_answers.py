from random import Random

import pytest

from casewright_core import sacm
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.queries import questions as q
from casewright_core.queries.answering import answer
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.integration.writing import ROBOT, claim, remove, reword
from tests.operations import batch_of, random_operations
from tests.unit.drafts.staging import Draft


def ask(draft, question, view="working", language=None):
    return answer(draft.snapshot, question, view, language)


def ids(page):
    return [item.id for item in page.items]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("SCANNER", ["G2", "G4"]),
        ("leg scann", ["G2"]),
        ("1.8", ["C1"]),
        ("%", ["G2"]),
        ("共用通路", ["G1"]),
        ("sn1", ["Sn1"]),
        (".*", []),
    ],
)
def test_search_takes_every_word_literally_in_any_field(query, found):
    assert ids(ask(Draft(ROBOT), q.FindElements(query=query))) == found


def test_search_follows_a_rewording_into_citations():
    draft = Draft()
    draft.stage(reword("G10", "A blockage is announced"))
    assert sorted(ids(ask(draft, q.FindElements(query="blockage")))) == ["G10", "G4"]
    assert ids(ask(draft, q.FindElements(query="blockage"), "accepted")) == []


@pytest.mark.parametrize("seed", range(10))
def test_answers_about_a_draft_equal_those_about_the_file_it_would_make(seed):
    draft, random = Draft(), Random(seed)
    draft.stage(*random_operations(random, draft.argument, draft.counters, 25))
    written = sacm.write(draft.content, draft.reading.id_map, lambda _: draft.snapshot.delta)
    saved = Snapshot.of(sacm.read(written.content, written.reading.id_map).argument)
    searches = [q.FindElements(query=word) for word in ("brakes", "12 m", "the", "制動")]
    for question in (*searches, q.FindElements(role="goal"), q.ListLinks(), q.ListTerms()):
        assert sorted(ids(ask(draft, question))) == sorted(
            ids(answer(saved, question, "working", None))
        )
    counted = {"element_count", "link_count", "roles", "root_count"}
    ours, theirs = (answer(s, q.GetOverview(), "working", None) for s in (draft.snapshot, saved))
    assert ours.model_dump(include=counted) == theirs.model_dump(include=counted)
    assert set(ids(ask(draft, q.GetTree(limit=1000)))) == set(draft.argument.elements)
    shown = ask(draft, q.FindElements(limit=1000), "presentation").items
    tombstones = {element.id for element in shown if element.change == "removed"}
    assert tombstones == set(draft.accepted.argument.elements) - set(draft.argument.elements)


def test_pages_join_up():
    draft = Draft()
    first = ask(draft, q.FindElements(limit=10))
    rest = ask(draft, q.FindElements(limit=10, cursor=first.next_cursor))
    assert (first.total, rest.next_cursor) == (14, None)
    assert ids(first) + ids(rest) == ids(ask(draft, q.FindElements()))


def test_the_tree_reads_downwards_and_says_where_it_stops():
    draft = Draft(ROBOT)
    nodes = ask(draft, q.GetTree(depth=2)).items
    assert [(node.id, node.depth, node.cut) for node in nodes] == [
        ("G1", 0, False),
        ("C1", 1, False),
        ("S1", 1, False),
        ("G2", 2, True),
        ("G3", 2, True),
    ]
    draft.stage({"type": "AddSupportedBy", "parent": "G4", "child": "G2"})
    looped = ask(draft, q.GetTree(root_id="G2")).items
    assert [(node.id, node.cut) for node in looped] == [("G2", False), ("G4", False), ("G2", True)]


def test_a_chain_ten_thousand_deep_is_read_and_removed():
    goals = [Element(f"G{n}", "goal", "M1", text=f"Step {n} holds") for n in range(10_000)]
    ends = [(f"G{n}", f"G{n + 1}") for n in range(9_999)]
    links = [Link(link_id("supported_by", *pair), "supported_by", *pair) for pair in ends]
    chain = Snapshot.of(Argument.of("Deep", "omg23", goals, links, [Module("M1")]))
    assert answer(chain, q.GetTree(cursor="9999"), "working", None).items[0].depth == 9_999
    after, _ = chain.stage(batch_of("A", remove("G1", descendants=True)), {})
    assert list(after.argument.elements) == ["G0"]


def test_an_element_comes_with_its_surroundings_in_the_language_asked():
    draft = Draft(ROBOT)
    draft.stage(reword("G3", "The robot halts within its protective fields."))
    detail = ask(draft, q.GetElement(id="G3"))
    assert [(each.id, each.kind) for each in detail.parents] == [("S1", "supported_by")]
    assert ({each.id for each in detail.children}, detail.groups) == ({"A1", "Sn1"}, ["A"])
    assert [term.name for term in detail.terms] == ["Protective field"]
    assert detail.accepted.text == "The robot stops within the protective field."
    assert "evidence-claim-reworded" in [finding.check for finding in detail.findings]
    assert ask(draft, q.GetElement(id="G1"), language="ja").name == "安全な走行"


def test_placement_prefers_rare_shared_words():
    best = ask(Draft(ROBOT), q.SuggestPlacement(topic="Detecting legs with a scanner")).items[0]
    assert (best.id, best.path) == ("G2", ["G1", "S1", "G2"])
    assert best.matched == ["detecting", "legs", "scanner"]
    assert ids(ask(Draft(ROBOT), q.SuggestPlacement(topic="通路での衝突"))) == ["G1"]


def test_changes_say_what_happened_and_can_be_narrowed_to_a_group():
    draft = Draft()
    draft.stage(claim("New", "G3"), group="A")
    draft.stage({"type": "MoveElement", "element": "G3", "parent": "S1", "before": "G2"}, group="B")
    assert [(c.kind, c.change) for c in ask(draft, q.ListChanges()).items] == [
        ("element", "added"),
        ("link", "added"),
        ("order", "changed"),
    ]
    [order] = ask(draft, q.ListChanges(group_id="B")).items
    assert (order.before.children, order.after.children) == (["G2", "G3", "G4"], ["G3", "G2", "G4"])


@pytest.mark.parametrize(
    "question",
    [q.GetElement(id="x"), q.GetLink(id="G1"), q.GetTree(root_id="x"), q.FindElements(module="x")],
)
def test_an_unknown_id_is_not_found(question):
    with pytest.raises(Refusal) as refused:
        ask(Draft(), question)
    assert refused.value.code == "not-found"


def test_a_limited_tree_holds_all_within_the_limit_of_a_shared_element():
    draft = Draft(ROBOT)
    draft.stage({"type": "AddSupportedBy", "parent": "G1", "child": "G2"}, claim("Deep", "G4"))
    assert "G5" in ids(ask(draft, q.GetTree(depth=3)))


def test_a_regional_reader_gets_the_base_language():
    assert ask(Draft(ROBOT), q.GetElement(id="G1"), language="ja-JP").name == "安全な走行"


def test_translations_are_wordings_too():
    def new_checks():
        return {f.check for f in ask(draft, q.ListFindings(element="G1", new=True)).items}

    draft = Draft(ROBOT)
    draft.stage({"type": "CreateSolution", "text": "Site log", "parent": "G1"})
    draft.stage(reword("G1", "Es trifft niemanden.", language="de"), group="B")
    assert "evidence-claim-reworded" not in new_checks()
    draft.stage(reword("G1", "衝突することがある。", language="ja"), group="B")
    assert "evidence-claim-reworded" in new_checks()

    draft = Draft(ROBOT)
    draft.stage(reword("G1", "The robot may strike people."))
    assert "stale-translation" in new_checks()
    draft.stage(reword("G1", "衝突することがある。", language="ja"))
    assert "stale-translation" not in new_checks()
