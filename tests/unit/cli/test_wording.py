from hypothesis import given
from hypothesis import strategies as st

from casewright.client.wording import compare

texts = st.lists(st.sampled_from(["the", "lift", "1.5", " ", "  ", "\n", ".", "扉", "é"])).map(
    "".join
)


@given(texts, texts)
def test_the_pieces_spell_both_wordings(before, after):
    pieces = compare(before, after)
    assert "".join(text for fate, text in pieces if fate != "added") == before
    assert "".join(text for fate, text in pieces if fate != "removed") == after


def test_a_reworded_phrase_stays_whole():
    assert compare("It stops very soon indeed.", "It stops within 1.5 s.") == [
        ("kept", "It stops "),
        ("removed", "very soon indeed"),
        ("added", "within 1.5 s"),
        ("kept", "."),
    ]


def test_a_number_changes_as_one_word():
    assert ("added", "1.7") in compare("within 1.5 s", "within 1.7 s")


def test_unspaced_text_is_compared_by_character():
    assert compare("扉は閉じる", "窓は閉じる") == [
        ("removed", "扉"),
        ("added", "窓"),
        ("kept", "は閉じる"),
    ]


def test_texts_too_long_to_match_are_replaced_between_their_common_ends():
    before, after = "扉窓" * 5_000, "窓床" * 5_000
    assert compare(f"A {before} z", f"A {after} z") == [
        ("kept", "A "),
        ("removed", before),
        ("added", after),
        ("kept", " z"),
    ]
