"""Random operations of every type, sensible and otherwise, for seeded property tests."""

from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal

TEXTS = [
    "The brakes stop the vehicle within 12 m",
    "the brakes stop a vehicle within 12 m.",
    "Every hazard in the log is controlled",
    "Sensor faults are detected within 50 ms",
    'Load < 5 t & speed > 2 m/s, "as rated"',
    "Première ligne\nzweite Zeile\r\n\tthird",
    "制動距離は12 m以内である",
    "<b>]]></b> &amp; 🚦",
]
OUTLINE = "strategy: By mode\n  goal: Docking is safe [undeveloped]\n  context: Modes"
CREATES = ["Claim"] * 3 + ["Strategy", "Solution"] * 2 + ["Context", "Assumption", "Justification"]
ROLES = ["goal", "strategy", "solution", "context", "assumption", "justification"]
MARKS = ["public", "by_contract", "uninstantiated"]
LINKS = {
    "supported_by": "SupportedBy",
    "in_context_of": "InContextOf",
    "challenged_by": "Challenge",
}


def random_operation(random, argument):
    """One operation as a client sends it. Most apply to `argument`; some are refused."""
    elements, links = sorted(argument.elements), sorted(argument.links)
    modules, terms = sorted(argument.modules), sorted(argument.terms)
    text = random.choice(TEXTS)

    def pick(ids):
        return random.choice(ids) if ids else "absent"

    def maybe(chance, **fields):
        return fields if random.random() < chance else {}

    def holder():
        roles = ("goal", "strategy")
        able = [id for id in elements if argument.elements[id].role in roles]
        return pick(able if random.random() < 0.85 else elements)

    def placed():
        parent = holder()
        siblings = [link.child for link in argument.links_below(parent, "supported_by")]
        return {"parent": parent} | maybe(0.4 if siblings else 0, before=pick(siblings))

    def create():
        return (
            {"type": "Create" + random.choice(CREATES), "text": text}
            | maybe(0.85 if elements else 0, **placed())
            | maybe(0.2, name=random.choice(["G1", "Braking", "Sn900"]))
            | maybe(0.15 if modules else 0, module=pick(modules))
        )

    def link(ids):
        found = argument.links.get(pick(ids))
        if found is None:
            return "SupportedBy", {"parent": "absent", "child": "absent"}
        return LINKS[found.kind], {"parent": found.parent, "child": found.child}

    def unlink():
        kind, ends = link(links)
        return {"type": "Remove" + kind, **ends}

    def move():
        _, ends = link(links)
        where = placed() if random.random() < 0.6 else {"parent": ends["parent"]}
        moved = {"type": "MoveElement", "element": ends["child"], **where}
        return moved | maybe(0.5, from_parent=ends["parent"])

    def settle():
        _, ends = link([id for id in links if argument.links[id].kind == "challenged_by"])
        state = random.choice(["open", "resolved", "upheld"])
        return {"type": "SetChallengeState", **ends, "state": state, "reason": text}

    def evidence():
        solution = pick([id for id in elements if argument.elements[id].role == "solution"])
        return random_evidence(random, solution)

    def defeat():
        marked = [id for id in elements + links if argument.record(id).defeated]
        if marked and random.random() < 0.4:
            return {"type": "ClearDefeated", "element": pick(marked)}
        return {"type": "SetDefeated", "element": pick(elements + links)}

    def unpoint():
        id = pick([id for id in elements + links if argument.record(id).claim_points])
        claims = argument.record(id).claim_points if argument.record(id) else ()
        return {"type": "RemoveClaimPoint", "element": id, "claim": pick(claims)}

    def of_register():
        named, key = (
            {"register": pick(["Hazards", "Hazards", "Clauses"])},
            pick(["H1", "H2", "007"]),
        )
        if not argument.register(named["register"]):
            return {"type": "SetRegister", **named, "key": "ID", "columns": ["ID", "Text"]}
        row = named | {"key": key}
        if not argument.row(*row.values()):
            return {"type": "SetRow", **row, "cells": {"Text": text}}
        traced = argument.tied.get(argument.row(*row.values()).id, ())
        return pick(
            [
                *([{"type": "AddTrace", **row, "element": pick(elements)}] * 4),
                {"type": "RemoveTrace", **row, "element": pick(sorted(traced))},
                {"type": "SetRow", **row, "cells": {"Text": text}},
                {"type": pick(["RemoveRow", "IncludeRow"]), **row},
                {"type": "ExcludeRow", **row, "reason": text},
                *([{"type": "SetArguesOver", **named, "element": holder()}] * 2),
                pick([{"type": "ClearArguesOver", "element": holder()}, {"type": "RemoveRegister"}])
                | named,
            ]
        )

    def of_pattern():
        flag = pick(["many", "optional", "choice"])
        mark = pick([{"choice": pick(["", "1 of 2"])}, {pick(MARKS): pick([True, False])}])
        return pick(
            [
                {"type": pick(["MarkPattern", "UnmarkPattern"]), "element": pick(elements)},
                {
                    "type": "SetNotation",
                    **link(links)[1],
                    **maybe(0.8, **{flag: True}, **maybe(0.5, by="Kind")),
                },
                {"type": "SetMarks", "element": pick(elements), **mark},
            ]
        )

    element, language = {"element": pick(elements)}, maybe(0.25, language=pick(["ja", "de", "en"]))
    ends = {"parent": holder(), "child": pick(elements)}
    field = maybe(0.25, field="description")
    makers = [
        (10, create),
        (5, lambda: {"type": "UpdateElementText", **element, "text": text, **field, **language}),
        (2, lambda: {"type": "UpdateElementName", **element, "name": text[:9], **language}),
        (2, lambda: {"type": pick(["SetUndeveloped", "ClearUndeveloped"]), "element": holder()}),
        (4, lambda: {"type": pick(["AddSupportedBy", "AddSupportedBy", "AddInContextOf"]), **ends}),
        (2, lambda: {"type": "AddChallenge", **ends, "parent": pick(elements + links)}),
        (3, unlink),
        (3, lambda: {"type": "RemoveElement", **element, **maybe(0.3, descendants=True)}),
        (4, move),
        (2, lambda: {"type": "ChangeRole", **element, "role": pick(ROLES)}),
        (1, lambda: {"type": "CreateModule", "name": text[:20]}),
        (
            2,
            lambda: {
                "type": "CreateCitation",
                "cites": pick(elements + modules),
                "parent": holder(),
            },
        ),
        (1, lambda: {"type": "RenameModule", "element": pick(modules), "name": text[:20]}),
        (1, lambda: {"type": "RemoveModule", "element": pick(modules)}),
        (3, lambda: {"type": "MoveToModule", **element, "module": pick(modules)}),
        (1, lambda: {"type": "CopyBranch", **element, **placed()}),
        (1, lambda: {"type": "CreateBranch", "parent": holder(), "outline": OUTLINE}),
        (
            1,
            lambda: {"type": "AddClaimPoint", "element": pick(elements + links), "claim": holder()},
        ),
        (1, unpoint),
        (2, settle),
        (2, defeat),
        (1, evidence),
        (8, of_register),
        (3, of_pattern),
        (1, lambda: {"type": "SetFrontMatter", "scope": pick(["", text])}),
        (1, lambda: {"type": "CreateTerm", "name": text[:9], "text": text}),
        (1, lambda: {"type": "UpdateTerm", "element": pick(terms), pick(["name", "text"]): text}),
        (1, lambda: {"type": "RemoveTerm", "element": pick(terms)}),
    ]
    weights, choices = zip(*makers, strict=True)
    return random.choices(choices, weights)[0]()


def random_evidence(random, solution):
    place, digest = random.choice(TEXTS[4:7]), "sha256:" + random.choice("abc") * 64
    result = random.choice(["", "passed", "failed", "unknown"])
    fields = [
        {"location": place},
        {"location": ""},
        {"location": place, "digest": digest, "valid_until": "2031-01-31"},
        {"digest": digest},
        {"digest": digest, "of_location": place},
        {"version": random.choice("12")},
        {"criterion": random.choice(["", "junit:*", "sarif:error"])},
        {"result": result},
        {"digest": digest, "result": result, "summary": "Two ran", "tests": digest},
        {"digest": digest, "result": result, "tests": digest, "of_location": place},
        {"result": "unknown", "summary": "It is gone", "of_location": place},
        {"digest": digest, "result": result, "criterion": "junit:*", "of_location": place},
        {"fresh_for": random.choice(["", "36h"])},
    ]
    return {"type": "SetEvidence", "element": solution, **random.choice(fields)}


def batch_of(group, *operations):
    return Batch.of(group, parse_operations(operations))


def random_operations(random, argument, counters, size):
    """Operations that apply to `argument` one after another, when staged with `counters`."""
    operations = []
    while len(operations) < size:
        operation = random_operation(random, argument)
        try:
            ran = run(argument, Ledger(), batch_of("trial", operation), counters)
        except Refusal:
            continue
        operations.append(operation)
        argument, counters = ran.delta.after, ran.counters
    return operations
