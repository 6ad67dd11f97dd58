import pytest

from casewright_core.anchor import Anchor
from casewright_core.digests import digest_json
from casewright_core.discussion import Quote

CONTROLS = "".join(map(chr, range(0xA0)))


@pytest.mark.parametrize(
    "wording",
    [
        ["L-1", "challenge-open", f'A "quoted" \\ / {CONTROLS} \u2028 安全 𝛼'],
        ["G1", "", {"reasons": [{"version": 3, "path": ("G1", "S1")}], "more": False}, None],
        [{"terms": {"Zone": "1", "äußere": "2", "area": "3", "制動": "4"}, "element": {}}, []],
    ],
)
def test_a_digest_is_the_one_that_the_first_release_stored(wording):
    assert Anchor(digest_json(wording)).holds(wording)


def test_a_quote_goes_stale_with_any_of_its_fields():
    quote = Quote(kind="element", name="G1", text="The pump is safe", description="")
    assert (quote.state(quote.model_copy()), quote.state(None)) == ("unchanged", "removed")
    for field in ("name", "text", "description"):
        assert quote.state(quote.model_copy(update={field: "Other"})) == "changed"
