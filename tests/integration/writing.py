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


def evidence(element="Sn1", number=None, **fields):
    """`number` stands for a file's content."""
    digest = {} if number is None else {"digest": f"sha256:{number:064x}"}
    return {"type": "SetEvidence", "element": element, **digest, **fields}


def operation(type, element=None, **fields):
    return {"type": type, **({"element": element} if element else {}), **fields}


def settle(parent, child, state):
    return operation("SetChallengeState", parent=parent, child=child, state=state, reason="Decided")


def challenge(parent, name, state="open"):
    """A counter-claim with evidence of its own. `name` is a label that the case has not used."""
    return [
        claim(f"Objection {name} holds", None, name=name),
        solution(f"Field report on {name}", name),
        operation("AddChallenge", parent=parent, child=name),
        *([] if state == "open" else [settle(parent, name, state)]),
    ]


def junit(stamp="", **results):
    """A test report. Each result is "pass", or the tag that a test has instead."""
    cases = "".join(
        f'<testcase classname="brakes" name="{name}"><{tag}/></testcase>'.replace("<pass/>", "")
        for name, tag in results.items()
    )
    return f'<testsuite name="brakes" timestamp="{stamp}">{cases}</testsuite>'.encode()
