"""A case with an accepted version, a draft and a memory of suspect claims, but no server."""

from datetime import UTC, datetime

from casewright_core import sacm
from casewright_core.approval.forecast import forecast
from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.impact.memory import latest_reasons, with_raised
from casewright_core.queries import questions
from casewright_core.queries.answering import answer
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from tests.operations import batch_of

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


def link(kind, parent, child):
    return Link(link_id(kind, parent, child), kind, parent, child)


def hoist():
    """G1 (context C1) rests on G2, and G2 on Sn1."""
    elements = [
        Element("G1", "goal", "M1", "G1", "The hoist holds its SWL."),
        Element("C1", "context", "M1", "C1", "Lifts of up to 4 m."),
        Element("G2", "goal", "M1", "G2", "The brake slips less than 5 mm."),
        Element("Sn1", "solution", "M1", "Sn1", "Brake trial, table 2."),
    ]
    links = [link("in_context_of", "G1", "C1")]
    links += [link("supported_by", "G1", "G2"), link("supported_by", "G2", "Sn1")]
    return sacm.compose(Argument.of("Hoist", "omg23", elements, links, [Module("M1", "Hoist")]))


class Case:
    def __init__(self, *operations, content=None):
        """The operations are accepted, and every claim is cleared."""
        self.content, self.now, self.raised, self.number = content or hoist(), NOW, {}, 1
        reading = sacm.read(self.content)
        self.id_map, self.counters = reading.id_map, reading.counters
        self.snapshot, self.uncleared = Snapshot.of(reading.argument), {}
        if operations:
            self.promote(*operations)
            self.clear(*self.raised)

    def stage(self, *operations, group="A"):
        self.snapshot, ran = self.snapshot.stage(batch_of(group, *operations), self.counters)
        self.counters = ran.counters
        return self

    def promote(self, *operations):
        """These, and all that is staged, by way of the file."""
        staged = self.stage(*operations).snapshot
        written = sacm.write(self.content, self.id_map, lambda _: staged.delta)
        self.content, self.id_map = written.content, written.reading.id_map
        delta = Delta(staged.accepted.argument, written.reading.argument, staged.delta.ids)
        self.number += 1
        ahead = forecast(staged, delta, self.number, self.now, self.raised)
        self.raised |= with_raised(self.raised, ahead.consequences.raised)
        self.snapshot, self.uncleared = ahead.version, latest_reasons(self.raised)
        return ahead

    def clear(self, *claims):
        self.raised = {id: each for id, each in self.raised.items() if id not in claims}
        self.uncleared = latest_reasons(self.raised)

    @property
    def circumstances(self):
        return Circumstances(self.now, self.uncleared)

    def ask(self, question, view="working"):
        return answer(self.snapshot, question, view, None, (), self.circumstances)

    def status(self, view="working", **asked):
        return self.ask(questions.GetStatus(**asked), view)

    def unsupported(self, view="working"):
        """The status of each element that is not supported."""
        elements = self.ask(questions.FindElements(limit=1000), view).items
        return {each.id: each.status for each in elements if each.status != "supported"}
