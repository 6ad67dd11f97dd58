import pytest
import yaml

from casewright_core.checks import CHECKS
from casewright_core.guidelines import CATALOGUE, with_official_text
from casewright_core.refusal import Refusal

ENTRY = {"id": "CL.1", "title": "A title", "guideline": "A rule.\n", "example": {"bad": "Pump"}}


def edition(*entries):
    return yaml.safe_dump({"guidelines": list(entries)}).encode()


def test_the_catalogue_has_every_id_that_a_check_or_a_review_cites():
    sizes = {"CL": 6, "AR": 9, "EV": 9, "SU": 11, "LF": 7, "RD": 6}
    assert list(CATALOGUE) == [f"{p}.{n + 1}" for p, size in sizes.items() for n in range(size)]
    assert {check.guideline for check in CHECKS.values()} - {None} <= CATALOGUE.keys()
    passes = {g.review_pass for g in CATALOGUE.values() if "goal" in g.roles}
    assert passes == {"wording", "structure", "sufficiency", "reasoning"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_edition_adds_its_text_and_retires_what_it_lacks(encoding):
    content = edition(ENTRY, ENTRY | {"id": "XX.1"}).decode().replace("\n", "\r\n")
    catalogue = with_official_text(content.encode(encoding))
    assert list(catalogue) == list(CATALOGUE)
    first = catalogue["CL.1"]
    assert (first.official.guideline, first.official.example.bad) == ("A rule.", "Pump")
    assert (first.summary, first.retired) == (CATALOGUE["CL.1"].summary, False)
    assert (catalogue["AR.3"].official, catalogue["AR.3"].retired) == (None, True)
    assert CATALOGUE["CL.1"].official is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no list of guidelines"),
        (b"guidelines: [", "is not YAML.*line 1"),
        (b"\xff\x00\x01", "is not YAML"),
        (b"date: 2031-13-45", "is not YAML"),
        (b"guidelines: !!python/name:os.system", "is not YAML"),
        (b"[" * 600, "nested too deeply"),
        (b"title: Other", "guidelines: Field required"),
        (edition({"id": "CL.1", "title": "A title"}), "guidelines.0.guideline: Field required"),
        (edition(ENTRY, ENTRY), "CL.1 more than once"),
        (edition(ENTRY | {"id": "XX.1"}), "none of the guideline ids"),
        (b" " * 2**21, "over 1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        with_official_text(content)
