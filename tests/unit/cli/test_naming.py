"""Which server and which case the user means."""

from types import SimpleNamespace

import pytest

from casewright.client.logins import Logins
from casewright.client.server import choose_case
from casewright_core.refusal import Refusal

CASES = [
    SimpleNamespace(id=id, name=name)
    for id, name in (("a", "Lift"), ("b", "lift"), ("c", "a"), ("d", "Crane"), ("e", "Crane"))
]


@pytest.mark.parametrize(("wanted", "id"), [("a", "a"), ("Lift", "a"), ("lift", "b"), ("A", "c")])
def test_an_id_outranks_a_name_and_an_exact_name_outranks_another_case(wanted, id):
    assert choose_case(CASES, wanted).id == id


@pytest.mark.parametrize(("wanted", "cause"), [("Crane", "d, e"), ("LIFT", "a, b"), ("Li", "None")])
def test_a_name_that_is_not_one_case_is_refused(wanted, cause):
    with pytest.raises(Refusal, match=cause):
        choose_case(CASES, wanted)


@pytest.mark.parametrize(
    "given",
    ["https://cases.example", " HTTPS://Cases.Example/ ", "https://cases.example:443/api/v1/"],
)
def test_an_address_has_one_spelling(given):
    assert Logins().address(given) == "https://cases.example"


@pytest.mark.parametrize(
    "given", ["cases.example", "ftp://a", "http://", "http://a:b", "http://a:99999"]
)
def test_what_is_no_address_is_refused(given):
    with pytest.raises(Refusal, match="not the address"):
        Logins().address(given)
