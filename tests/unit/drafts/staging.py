"""A draft without a server."""

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.drafts.steps import Batch
from casewright_core.snapshot import Snapshot
from tests.integration.writing import FIXTURES
from tests.operations import batch_of

# In module "delivery": G1 -> S1 -> G2, G3, G4; G2 -> Sn1, Sn2; C1 on G1 and J1 on S1.
# G4 cites G10 of the module "alarms". CG1 is a challenge, and ACP1 a claim point.
PUMP = FIXTURES / "omg23-infusion-pump.xmi"


class Draft:
    def __init__(self, path=PUMP, content=None):
        self.content = content or path.read_bytes()
        self.reading = sacm.read(self.content)
        self.accepted = self.snapshot = Snapshot.of(self.reading.argument)
        self.counters, self.batches = self.reading.counters, []

    @property
    def argument(self):
        return self.snapshot.argument

    def stage(self, *operations, group="A"):
        """Also shows that the batch survives storage, replays alike, and saves."""
        self.snapshot, applied = self.snapshot.stage(batch_of(group, *operations), self.counters)
        self.counters = applied.counters
        self.batches.append(Batch.model_validate_json(applied.batch.model_dump_json()))
        replayed, results = self.accepted.rebase(self.batches)
        assert compare(self.argument, replayed.argument).ids == ()
        assert [each.batch for each in results] == self.batches
        written = sacm.write(self.content, self.reading.id_map, lambda _: self.snapshot.delta)
        saved = sacm.read(written.content, written.reading.id_map).argument
        assert sacm.differences(self.argument, saved) == []
        return applied

    def children(self, parent, kind="supported_by"):
        return [link.child for link in self.argument.links_below(parent, kind)]
