"""One of each fault. docs/durability.md has the long run."""

import json
import subprocess
import sys

import pytest

from tests.integration.faults import campaign


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("run", "kinds"),
    [pytest.param(campaign.hosted, 27, marks=pytest.mark.campaign), (campaign.embedded, 5)],
)
def test_no_fault_loses_doubles_or_half_makes_a_change(run, kinds, tmp_path):
    figures = run(tmp_path, seed=1)
    assert len(figures["faults"]) == kinds
    assert figures["calls"]["unknown"] > 0
    assert figures["calls"]["harmed file"] >= 2
    assert figures["promotions"] > 0
    assert min(figures[each] for each in ("files", "verdicts", "nonconformities")) > 0


@pytest.mark.slow
@pytest.mark.campaign
@pytest.mark.timeout(600)
def test_nor_does_a_partition_or_the_loss_of_a_node():
    command = [sys.executable, "-m", campaign.__name__, "0", "1", "networked"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert len(json.loads(ran.stdout)["faults"]) == 10
