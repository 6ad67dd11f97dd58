"""Seeded random graphs, as tangled as each format can say, all of which must open."""

import json
from random import Random

import pytest

from casewright_core.argument.edit import compare
from casewright_core.conversion import open_files, open_revised
from tests.unit.conversion.test_sacm1 import document

IDS = ["G1", "G2", "G 3", "S1", "S2", "Sn1", "C1", "A1", "CG1", "CSn1", "M1", "assurance_case"]


def gsn2x(random):
    def some():
        return random.sample(IDS, random.randrange(4))

    def fields():
        every = {
            "supportedBy": some(),
            "inContextOf": some(),
            "challenges": random.choice([*IDS, " -> ".join(some())]),
            "defeatedRelation": some(),
            "acp": {random.choice(["ACP1", *IDS]): some()},
            "undeveloped": True,
            "defeated": random.choice([True, "partly"]),
        }
        return {key: value for key, value in every.items() if random.random() < 0.5}

    ids = ["G1", *random.choices(IDS, k=9)]
    header = random.choice(["", "module: {name: G1, uses: absent.yaml}\n"])
    return header + "".join(
        f"{id}: {json.dumps({'text': f'text {n}'} | fields())}\n" for n, id in enumerate(ids)
    )


def sacm1(random):
    def some():
        places = [f"//@argumentElement.{random.randrange(21)}" for _ in range(random.randrange(3))]
        return " ".join(places)

    classes = {
        "Claim": lambda: f'assumed="{random.choice(["true", "false"])}" toBeSupported="true"',
        "ArgumentReasoning": lambda: f'describedInference="{some()}"',
        "InformationElement": lambda: 'url="shelf"',
        "CitationElement": lambda: f'argumentElementReference="{some()}"',
    }
    members = [
        (cls, f'id="{random.choice(IDS)}" content="text {n}" {classes[cls]()}')
        for n, cls in enumerate(random.choices(list(classes), k=10))
    ]
    for kind in random.choices(["Inference", "Evidence", "Context", "Challenge"], k=10):
        members.append((f"Asserted{kind}", f'id="R" source="{some()}" target="{some()}"'))
    random.shuffle(members)
    return document(*members)


def tea(random):
    nodes = []
    for n in range(10):
        type = random.choice(["GOAL", "STRATEGY", "EVIDENCE", "MODULE", "CONTEXT"])
        node = {"id": random.choice(IDS), "type": type, "description": f"text {n}", "children": []}
        if random.random() < 0.3:
            node |= {"isDefeater": True, "defeatsElementId": random.choice(IDS)}
        node["assertionStatus"] = random.choice([None, "DEFEATED", "NEEDS_SUPPORT", "ASSUMED", "?"])
        if nodes:
            random.choice(nodes)["children"].append(node)
        nodes.append(node)
    return json.dumps({"version": "1.0", "tree": nodes[0]})


@pytest.mark.parametrize("tangle", [gsn2x, sacm1, tea])
def test_every_statement_arrives_and_a_second_upload_changes_nothing(tangle):
    for seed in range(60):
        text = tangle(Random(seed))
        files, way = [("case", text.encode())], ("child-first", "parent-first")[seed % 2]
        reading = open_files(files, "", way).reading
        statements = sorted(e.text for e in reading.argument.elements.values() if e.text)
        assert statements == [f"text {n}" for n in range(10)], seed
        revised = open_revised(files, reading.argument, reading.counters, None, way)
        assert compare(reading.argument, revised.reading.argument).ids == (), seed
