from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import count_labels
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.diagram import svg
from casewright_core.queries.answering import answer
from casewright_core.queries.questions import GetDiagram
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.statuses import Statuses
from tests.operations import batch_of

ROLES = [
    "goal",
    "strategy",
    "solution",
    "context",
    "assumption",
    "justification",
    "module",
    "other",
]
KINDS = ["supported_by"] * 4 + ["in_context_of"] * 2 + ["challenged_by"]


def frame(subject, view="presentation", language=None, **asked):
    snapshot = subject if isinstance(subject, Snapshot) else Snapshot.of(subject)
    return answer(snapshot, GetDiagram(**asked), view, language)


def whole(argument):
    return svg.whole(Statuses.of(argument, Circumstances.of_file()))


def exported(argument, circumstances=None):
    return etree.fromstring(svg.export(argument, circumstances or Circumstances.of_file()))


def said(drawn, style):
    return [caption.text for caption in drawn.captions if caption.style == style]


def boxes(picture):
    return {box.id: box for box in picture.boxes}


def middle(box):
    return box.x + box.width / 2, box.y + box.height / 2


def drafted(accepted, *operations):
    counters = count_labels(accepted.elements)
    return Snapshot.of(accepted).stage(batch_of("group", *operations), counters)[0]


def tangle(random):
    """Any shape that a file can hold: shared, cyclic, detached, and with links on links."""
    elements = [
        Element(
            f"E{number}",
            random.choice(ROLES),
            "main",
            name=f"E{number}",
            text="word " * random.choice([0, 3, 8, 20, 90]),
            undeveloped=random.random() < 0.2,
            citation=random.random() < 0.1,
        )
        for number in range(random.randint(1, 30))
    ]
    ids, links = [element.id for element in elements], {}
    ends = [
        (random.choice(ids[:at]), ids[at]) for at in range(1, len(ids)) if random.random() < 0.9
    ]
    ends += [(random.choice(ids), random.choice(ids)) for _ in range(random.choice([0, 2, 6, 30]))]
    for parent, child in ends:
        kind = random.choice(KINDS)
        if links and kind != "supported_by" and random.random() < 0.25:
            parent = random.choice(list(links))
        id = link_id(kind, parent, child)
        links[id] = Link(id, kind, parent, child)
    return Argument.of("Tangle", "omg23", elements, links.values(), [Module("main")])
