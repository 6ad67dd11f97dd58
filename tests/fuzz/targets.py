"""Each reader that takes a file from outside. It may refuse one, and do nothing else."""

import io
import json
from contextlib import suppress
from pathlib import Path

from casewright_core import sacm
from casewright_core.approval.archive import Altered
from casewright_core.approval.bundle import verify
from casewright_core.conversion import legacy, open_files, standardise
from casewright_core.conversion.tables.reading import TableFile
from casewright_core.evidence.judging import judge
from casewright_core.queries.answering import answer
from casewright_core.queries.questions import GetStatus
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"
_PUMP = sacm.read((FIXTURES / "sacm/omg23-infusion-pump.xmi").read_bytes()).argument
_FLAT = {
    "version": "2.0",
    "case": {"name": "A"},
    "elements": [
        {"id": "a", "elementType": "GOAL", "description": "At {b#0123456789}", "parentId": None},
        {"id": "b", "elementType": "AWAY_GOAL", "parentId": "a", "citedElementId": "d"},
        {"id": "c", "elementType": "EVIDENCE", "isDefeater": True, "defeatsElementId": "b"},
        {"id": "d", "elementType": "GOAL", "context": [{"id": "0123456789", "text": "t"}]},
    ],
    "evidenceLinks": [{"evidenceId": "c", "claimId": "a"}],
}
_CATALOGUE = {
    "catalog": {
        "groups": [
            {
                "title": "Doors",
                "controls": [
                    {
                        "id": "d-1",
                        "title": "Locks",
                        "params": [{"id": "p", "label": "time", "select": {"choice": ["a"]}}],
                        "props": [{"name": "status", "value": "withdrawn"}],
                        "parts": [{"name": "statement", "prose": "In {{ insert: param, p }}"}],
                        "controls": [{"id": "d-1.1", "title": "More"}],
                    }
                ],
            }
        ]
    }
}
_REQIF = b"""<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"><CORE-CONTENT>
<REQ-IF-CONTENT><SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="t"><SPEC-ATTRIBUTES>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="a" LONG-NAME="ReqIF.Text"/>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE></SPEC-TYPES><SPEC-OBJECTS>
<SPEC-OBJECT IDENTIFIER="o"><VALUES><ATTRIBUTE-VALUE-STRING THE-VALUE="It locks"><DEFINITION>
<ATTRIBUTE-DEFINITION-STRING-REF>a</ATTRIBUTE-DEFINITION-STRING-REF></DEFINITION>
</ATTRIBUTE-VALUE-STRING></VALUES></SPEC-OBJECT>
</SPEC-OBJECTS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>"""


def case(content):
    opened = open_files([("case", content)])
    answer(Snapshot.of(opened.reading.argument), GetStatus(), "accepted", None)
    standardise(opened.content, opened.reading.id_map)


def table(content):
    TableFile(content).read(None, None, name="Hazards")


def report(content):
    for criterion in ("junit:*", "sarif:warning", "json:/runs/0/n >= 1"):
        judge(criterion, [("", content)])


def proposal(content):
    legacy.read_proposal("proposal", content, _PUMP)


def bundle(content):
    with suppress(Altered):
        verify(io.BytesIO(content), None)


def _seeds(*patterns):
    paths = (path for pattern in patterns for path in sorted(FIXTURES.glob(pattern)))
    return [path.read_bytes() for path in paths if path.is_file()]


def _json(document):
    return json.dumps(document, indent=1).encode()


# By reader: the files that fuzzing starts from.
SEEDS = {
    case: [
        *_seeds("sacm/*", "conversion/**/*"),
        _json(_FLAT),
        b"id,parent,role,text\nG1,,goal,Safe\nSn1,G1,solution,Trial\nG2,G1,challenge,No\n",
    ],
    table: [*_seeds("registers/*"), _json(_CATALOGUE), _REQIF, b'Log\nID;Text\n007;"a\nb"\n'],
    report: _seeds("reports/*"),
    proposal: _seeds("conversion/*.afpatch.json"),
    bundle: _seeds("data/*/bundle.zip"),
}
READERS = {reader.__name__: reader for reader in SEEDS}


def read(name, content):
    """Whether it was read, and not refused."""
    try:
        READERS[name](content)
    except Refusal as refusal:
        if refusal.status >= 500:
            raise
        return False
    return True
