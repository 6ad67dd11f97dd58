"""Operations as a test writes them, and a small argument to write them against."""

from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures" / "sacm"
# G1 -> S1 -> G2, G3; G2 -> G4; G3 -> Sn1; with C1 on G1 and A1 on G3.
ROBOT = FIXTURES / "forge-warehouse-robot.xml"


def claim(text, parent="G1", **more):
    return {"type": "CreateClaim", "text": text, "parent": parent, **more}


def solution(text, parent, **more):
    return {"type": "CreateSolution", "text": text, "parent": parent, **more}


def reword(element, text, **more):
    return {"type": "UpdateElementText", "element": element, "text": text, **more}


def remove(element, **more):
    return {"type": "RemoveElement", "element": element, **more}
