"""One of each fault. docs/durability.md has the long run."""

import pytest

from tests.integration.faults import campaign


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(("run", "kinds"), [(campaign.hosted, 19), (campaign.embedded, 5)])
def test_no_fault_loses_doubles_or_half_makes_a_change(run, kinds, tmp_path):
    figures = run(tmp_path, seed=1)
    assert len(figures["faults"]) == kinds
    assert figures["calls"]["unknown"] > 0
    assert figures["calls"]["harmed file"] >= 2
    assert figures["promotions"] > 0
