"""The patterns that come with Casewright. Each ends in undeveloped goals, never in evidence."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec.structs import replace

from casewright_core.argument.edit import Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Part
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.patterns.blueprint import Blueprint
from casewright_core.refusal import Refusal

TOP, PREFIX = "G1", "built-in:"


@dataclass(frozen=True)
class BuiltIn:
    title: str
    purpose: str
    # Its top has the ref $top.
    outline: str
    # What a new case has above it.
    start: str
    notations: list[dict[str, Any]] = field(default_factory=list)


BUILT_IN = {
    "hazards": BuiltIn(
        "Over hazards",
        "One branch for each row of a hazard log.",
        """
        $top goal: The risk from hazard {key} is within its target
          context: Hazard {key}: {Hazard}
          strategy: Argue from the causes of hazard {key} and the measures against them
            goal: The causes of hazard {key} are identified [undeveloped]
            goal: The measures against hazard {key} bring its risk within its target [undeveloped]
            goal: The measures against hazard {key} are in the delivered system [undeveloped]
        """,
        """
        goal: The risk from each hazard of the system is within its target
          goal: The hazard log lists the credible hazards of the system [undeveloped]
          strategy: Argue over each hazard in the hazard log [undeveloped]
        """,
    ),
    "hazards-with-requirements": BuiltIn(
        "Over hazards and their requirements",
        "One branch for each hazard, and under it one for each requirement that answers it.",
        """
        $top goal: The risk from hazard {key} is within its target
          context: Hazard {key}: {Hazard}
          goal: The requirements for hazard {key} bring its risk within its target [undeveloped]
          $each strategy: Argue over each requirement for hazard {key}
            $one goal: Requirement {key} is met [undeveloped]
              context: Requirement {key}: {Requirement}
        """,
        """
        goal: The risk from each hazard of the system is within its target
          goal: The hazard log lists the credible hazards of the system [undeveloped]
          strategy: Argue over each hazard in the hazard log [undeveloped]
        """,
        [{"parent": "$each", "child": "$one", "many": True, "by": "Requirements"}],
    ),
    "requirements": BuiltIn(
        "Over requirements",
        "One branch for each requirement.",
        """
        $top goal: Requirement {key} is met
          context: Requirement {key}: {Requirement}
          strategy: Argue from the design for requirement {key} and its verification
            goal: The design provides for requirement {key} [undeveloped]
            goal: The delivered system passes the verification of requirement {key} [undeveloped]
        """,
        """
        goal: The system meets its safety requirements
          goal: The safety requirements answer each identified hazard [undeveloped]
          strategy: Argue over each safety requirement [undeveloped]
        """,
    ),
    "standard": BuiltIn(
        "Over the clauses of a standard",
        "One claim of conformity for each clause. Exclude those that do not apply, with a reason.",
        """
        $top goal: The project conforms to clause {key} [undeveloped]
          context: Clause {key}: {Statement}
        """,
        """
        goal: The project conforms to the standard
          goal: The register lists the clauses of the edition that applies [undeveloped]
          strategy: Argue over each clause that is not excluded [undeveloped]
        """,
    ),
    "machine-learning": BuiltIn(
        "A machine-learned component",
        "From its requirements through data, model and integration to its behaviour in service.",
        """
        $top goal: {Component} meets its safety requirements in its operating domain
          context: The operating domain of {Component}: {Operating domain}
          $stages strategy: Argue over each stage in the life of {Component}
            goal: Each hazardous error of {Component} has a required threshold [undeveloped]
            goal: The data for {Component} represent its operating domain
              strategy: Argue over the properties of the data for {Component}
                goal: The data for {Component} cover each operating condition [undeveloped]
                goal: The data for {Component} are labelled within their error bound [undeveloped]
                goal: The test data for {Component} are independent of its training [undeveloped]
            goal: The model of {Component} meets each threshold on the test data [undeveloped]
            goal: {Component} meets each threshold on the target hardware [undeveloped]
            goal: The system falls back when {Component} leaves its operating domain [undeveloped]
            goal: Drift in the inputs of {Component} is detected in service [undeveloped]
            $again goal: Each new model of {Component} is verified before release [undeveloped]
        """,
        """
        goal: The machine-learned components of the system meet their safety requirements
          strategy: Argue over each machine-learned component [undeveloped]
        """,
        [{"parent": "$stages", "child": "$again", "optional": True, "by": "Retrained"}],
    ),
}


def _built(name: str, operations: list[dict[str, Any]]) -> Argument:
    batch = Batch.of("built-in", parse_operations(operations))
    return run(Argument.of(name, "omg23"), Ledger(), batch, {}).delta.after.flattened()


def _operations(name: str, **where: str) -> list[dict[str, Any]]:
    if (pattern := BUILT_IN.get(name)) is None:
        raise Refusal(
            "not-found", f"There is no pattern {name[:80]!r}. Built in: {', '.join(BUILT_IN)}."
        )
    return [
        {"type": "CreateBranch", "outline": pattern.outline, **where},
        {"type": "UpdateElementName", "element": "$top", "name": pattern.title},
        *({"type": "SetNotation", **each} for each in pattern.notations),
        {"type": "MarkPattern", "element": "$top"},
    ]


@cache
def holding(name: str) -> Argument:
    """An argument with that pattern alone. Its top has the id `TOP`.

    Cases store the ids of the parts that they instantiated, and those follow from the order of the
    lines. So add a line to a released pattern only after the last of its role.
    """
    built = _built(name, _operations(name))
    # An instance is known by this, and no element of a case can have it as an id.
    token, edit = PREFIX + name, Edit(built)
    for each in built.elements.values():
        edit.put(replace(each, part=Part(token, token if each.id == TOP else each.id)))
    return edit.argument


def blueprint(name: str) -> Blueprint:
    argument = holding(name)
    return Blueprint(argument, argument.elements[TOP], is_at_home=False)


def starting_from(name: str, case_name: str) -> Argument:
    """A new case: a top claim to instantiate under, and a copy of the pattern to adapt."""
    pattern = _operations(name, module="$patterns")
    start = {"type": "CreateBranch", "outline": BUILT_IN[name].start}
    return _built(
        case_name,
        [start, {"type": "CreateModule", "name": "Patterns", "ref": "$patterns"}, *pattern],
    )
