"""Values that bear on status and that Casewright cannot interpret.

Each gives a flaw on its element or link. Where the value cannot stay in its own place, as in a
converted file, a tagged value holds it, so that the flaw goes wherever the record goes.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Flaw, Record
from casewright_core.sacm.wording import Tags, tag_value

# Followed by the name of the field that had the value.
UNKNOWN_TAG = "casewright.unknown."
# The field of a reference that led nowhere in the file that this one was exported from.
REFERENCE_FIELD = "reference"
# The field of a relationship whose class is not known. It puts its target in doubt.
CLASS_FIELD = "relationship"
# The field of a challenge that reaches a link through a relationship with several targets.
SHARED_FIELD = "challenge"
# The field of a top claim whose case was converted without one of its files.
MODULE_FIELD = "missingModule"

# The fields of a record that answer each question. A change to one replaces the unknown value.
_ANSWERS = {
    "assertionDeclaration": ("defeated", "state", "reason"),
    "assertionStatus": ("defeated",),
    "defeated": ("defeated", "state", "reason"),
    "undeveloped": ("undeveloped",),
    "toBeSupported": ("undeveloped",),
    "assumed": ("role",),
    "type": ("role",),
    "nodeType": ("role",),
    "isCounter": ("state", "reason"),
    "isDefeater": ("state", "reason"),
    "state": ("state", "reason"),
    "location": ("evidence", "role"),
    "version": ("evidence", "role"),
    "description": ("defeated",),
}


class Doubt(NamedTuple):
    field: str
    value: str

    def is_answered(self, old: Record | None, new: Record | None) -> bool:
        """Whether this change gives the record a definite value in place of the unknown one."""
        names = _ANSWERS.get(self.field.rpartition(".")[2], ())
        return any(getattr(old, name, None) != getattr(new, name, None) for name in names)


# By the id of an element or link.
Doubts = Mapping[str, Sequence[Doubt]]


def tagged_doubts(tags: Tags) -> list[Doubt]:
    keys = (key for key in tags if key.startswith(UNKNOWN_TAG))
    return [Doubt(key.removeprefix(UNKNOWN_TAG), tag_value(tags, key)) for key in keys]


def flaws_of(doubts: Doubts, argument: Argument) -> Iterator[Flaw]:
    for id, found in doubts.items():
        label = argument.label(id)
        label = label if id in argument.elements else "T" + label[1:]
        for field, value in found:
            if field == REFERENCE_FIELD:
                message = (
                    f"{label} had a reference that led nowhere in the file that this one was "
                    f"exported from. Add what was meant, and delete the tagged value "
                    f"{UNKNOWN_TAG}{field} in the file."
                )
                yield Flaw("unresolved-reference", message, (id,))
            else:
                message = f"{label} {_complaint(field[:80], value[:200])}"
                yield Flaw("unknown-value", message, (id,))


def _complaint(field: str, value: str) -> str:
    if field == CLASS_FIELD:
        return (
            f"is the target of a relationship of the class {value}, which Casewright does not "
            "know and which may count against it. Give it one of SACM's classes in the file."
        )
    if field == MODULE_FIELD:
        return (
            f'is in a case that uses "{value}", which was not read and may count against it. '
            "Give all of the case's files together."
        )
    if field == SHARED_FIELD:
        return (
            f"comes from a relationship with several targets, which {value} challenges as a whole. "
            "The challenge is shown on its first link. Give each target a relationship in the file."
        )
    if field.startswith("casewright.evidence."):
        return (
            f'has one {field.rpartition(".")[2]} in its evidence record and another, "{value}", in '
            "the artifact that it cites. The file does not tell which is later: set the record."
        )
    return (
        f'has {field}="{value}", which Casewright cannot interpret and does not take as '
        "favourable. Correct the value in the file that it came from."
    )
