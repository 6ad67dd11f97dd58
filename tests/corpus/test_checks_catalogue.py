import re

from casewright_core.checks import CHECKS
from casewright_core.guidelines import CATALOGUE, with_official_text
from tests.corpus import CORPUS

OFFICIAL = (CORPUS / "sccg" / "guidelines.yaml").read_bytes()


def runs_of_words(text, length=6):
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[at : at + length]) for at in range(len(words) - length + 1)}


def test_the_official_file_has_text_and_examples_for_the_whole_catalogue():
    for guideline in with_official_text(OFFICIAL).values():
        assert not guideline.retired
        assert guideline.official.example.bad
        assert guideline.official.example.good


def test_no_six_words_in_a_row_come_from_the_official_file():
    own = [text for g in CATALOGUE.values() for text in (g.summary, g.question)]
    own += [check.summary for check in CHECKS.values()]
    official = runs_of_words(OFFICIAL.decode())
    assert [text for text in own if runs_of_words(text) & official] == []
