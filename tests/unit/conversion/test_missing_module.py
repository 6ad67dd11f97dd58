"""A gsn2x case of which one file is left out."""

from casewright_core.conversion import open_files
from casewright_core.queries.answering import answer
from casewright_core.queries.questions import GetStatus
from casewright_core.snapshot import Snapshot

MAIN = b"""module: {name: main, uses: [more.yaml]}
G1: {text: It stops, supportedBy: [Sn1]}
Sn1: {text: Brake trials}
"""
MORE = b"module: {name: more}\nC1: {text: Indoors}\n"


def status_of(*files):
    argument = open_files(files).reading.argument
    return answer(Snapshot.of(argument), GetStatus(), "accepted", None)


def test_it_is_in_doubt_though_nothing_cites_the_missing_file():
    assert status_of(("main.yaml", MAIN), ("more.yaml", MORE)).status == "supported"
    alone = status_of(("main.yaml", MAIN))
    assert alone.status == "in_doubt"
    assert '"more.yaml", which was not read' in alone.items[0].detail
