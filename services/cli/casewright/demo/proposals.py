"""The example's draft. Each group is sound alone; three of them conflict when combined."""

from dataclasses import dataclass
from typing import Any

HAZARD_AGENT, EVIDENCE_AGENT = "hazard-agent", "evidence-agent"


@dataclass(frozen=True)
class Proposal:
    # None is the person.
    agent: str | None
    title: str
    rationale: str
    operations: list[dict[str, Any]]


def _create(kind: str, parent: str, ref: str, text: str) -> dict[str, Any]:
    return {"type": f"Create{kind}", "parent": parent, "ref": ref, "text": text}


def _report(parent: str, number: str, owner: str, text: str) -> list[dict[str, Any]]:
    evidence = {"location": f"evidence/reports/{number}.pdf", "version": "1", "owner": owner}
    return [
        _create("Solution", parent, f"${number}", text),
        {"type": "SetEvidence", "element": f"${number}", **evidence},
    ]


PROPOSALS = (
    Proposal(
        HAZARD_AGENT,
        "Develop the battery fire hazard",
        "H4 was undeveloped, and the supplier's propagation test has now been witnessed.",
        [
            {"type": "ClearUndeveloped", "element": "G11"},
            _create(
                "Context",
                "G11",
                "$pack",
                "Pack BP-48 revision B: 16 lithium iron phosphate cells in a vented steel case.",
            ),
            *_report(
                "G11",
                "TR-50",
                "Battery engineering",
                "Propagation test TR-50 revision 1, section 7: in three fully charged packs, "
                "a cell heated to runaway ignited no neighbour.",
            ),
        ],
    ),
    Proposal(
        HAZARD_AGENT,
        "Restrict trucks at the dock doors and in aisle 7",
        "Near miss NM-112 calls for a slow zone. Aisle 7 is too narrow to step out of a truck's "
        "way, so exclusion deserves its own claim.",
        [
            _create(
                "Claim", "S2", "$slow", "The truck slows to 0.8 m/s within 10 m of a dock door."
            ),
            {"type": "SetUndeveloped", "element": "$slow"},
            _create("Claim", "S5", "$aisle", "Pickers stay out of aisle 7 while a truck is in it."),
            _create("Strategy", "$aisle", "$entry", "Argue over the control of entry to aisle 7."),
            {"type": "MoveElement", "element": "G33", "parent": "$entry"},
        ],
    ),
    Proposal(
        EVIDENCE_AGENT,
        "Cite the winter test campaign",
        "Two reports from the campaign were released and are not yet cited.",
        [
            *_report(
                "G6",
                "TR-44",
                "Vehicle test",
                "Cold brake test TR-44 revision 1, table 2: 40 laden stops on dry concrete at "
                "5 °C, the longest 1.38 m.",
            ),
            _create(
                "Claim", "S2", "$zone", "A truck slows to 0.8 m/s within 10 m of the dock door."
            ),
            *_report(
                "$zone",
                "TR-45",
                "Vehicle test",
                "Speed zone test TR-45 revision 1, table 1: 24 passes of the dock doors, "
                "the fastest at 0.78 m/s.",
            ),
        ],
    ),
    Proposal(
        None,
        "Apply the actions of the site review",
        "The review asked for the braking claim to cover wet floors, and withdrew the marshals.",
        [
            {
                "type": "UpdateElementText",
                "element": "G6",
                "text": "At rated load and top speed, the truck stops within 1.5 m of a stop "
                "demand on a dry or wet floor.",
            },
            {"type": "RemoveElement", "element": "G33"},
        ],
    ),
)
