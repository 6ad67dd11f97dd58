"""Turning a stored fault into a finding: a sentence that says what to do, and who is involved."""

from collections.abc import Sequence

from casewright_core.argument.graph import Argument
from casewright_core.checks.cycles import shortest_path
from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Finding
from casewright_core.checks.registry import CHECKS
from casewright_core.checks.scene import Scene
from casewright_core.drafts.ledger import Ledger

_MOST_NAMED = 5
_LONGEST_PATH = 12

# `{who}` names the fault's members, and `{detail}` is its detail.
_SENTENCES = {
    "duplicate-claim": "{who} make the same claim: keep one and link to it wherever it is needed, "
    "or reword them to show how they differ.",
    "strategy-without-support": "Strategy {who} has nothing beneath it: add the goals it argues "
    "over, mark it undeveloped, or remove it.",
    "overwritten-wording": "One group rewrote the {detail} of {who} after another had written "
    "it: compare the two wordings and keep what both meant.",
    "stale-translation": "{who} was reworded, but its translation ({detail}) was not: update or "
    "remove it.",
    "undeveloped-with-support": "{who} is marked undeveloped but has support: clear the mark, "
    "or remove the support.",
    "duplicate-identifier": "{who} share a label within one module: rename all but one.",
    "duplicate-term": "{who} define the same word: keep one definition, or give each meaning its "
    "own word.",
    "detached-element": "Nothing is linked to {who}: link each into the argument, or remove it.",
    "several-roots": "{who} are all top goals of one module: put them under one goal, "
    "or give each its own module.",
    "empty-statement": "{who} says nothing beyond a label or filler: write its statement, "
    "or remove it.",
    "sccg-ev-1": "{who} has no support: add evidence or sub-goals, or mark it undeveloped.",
    "sccg-ar-2": "{who} has several sub-goals and no strategy: add one that says why they "
    "suffice together.",
    "sccg-cl-1": "{who} reads as {detail}: write it as a sentence that is either true or false.",
    "sccg-cl-2": "{who} joins {detail}: give each its own goal.",
    "sccg-cl-3": "{who} {detail}: keep the claim short, and move the rest into context, "
    "a strategy or sub-goals.",
    "sccg-cl-4": "{who} says “{detail}”, which readers take differently: state the criterion.",
    "sccg-cl-5": "{who} says “{detail}” with no bound: state the limit, or link a context "
    "that does.",
    "sccg-cl-6": "{who} claims both {detail}, which need different evidence: give each step "
    "its own goal.",
    "sccg-rd-1": "{who} holds reasoning (“{detail}”): keep the claim, and move the rest into a "
    "strategy, justification or assumption.",
    "sccg-rd-4": "{who} says “{detail}”, which praises and shows nothing: state the fact instead.",
    "sccg-lf-1": "{who} say the same, and the first supports the second: replace it with a claim "
    "that is easier to show.",
    "sccg-lf-3": "{who} argues from absence (“{detail}”): show that the search would have found "
    "a fault if there were one.",
    "sccg-lf-6": "{who} gives {detail}, more digits than such an estimate carries: round it, "
    "and state its uncertainty.",
    "sccg-ev-3": "{who} is about the {detail} itself: claim the fact that it shows, and cite it "
    "as a solution.",
    "sccg-ev-4": "{who} cites no precise place: name the section, table or test case.",
    "sccg-ev-7": "{who} has no version, date or owner: record them as its evidence details.",
    "sccg-ev-8": "{who} points at content that changes (“{detail}”): cite a fixed version "
    "or record a digest.",
    "sccg-su-2": "Assumption {who} has no justification: say why it is reasonable, in its "
    "description or in a justification beside it.",
}
_MILDER_DUPLICATES = {
    "modules": "{who} make the same claim in different modules: argue it once, and cite it from "
    "the other modules.",
    "order": "{who} use the same words in a different order: keep one if they mean the same.",
}


def groups_of(fault: Fault, ledger: Ledger) -> list[str]:
    if not ledger.involved:
        return []
    return list(dict.fromkeys(g for id in fault.members for g in ledger.involved.get(id, ())))


def finding_of(fault: Fault, scene: Scene, new: bool) -> Finding:
    argument, elements = scene.argument, list(fault.members)
    if fault.check == "support-cycle":
        path = shortest_path(argument, fault.members)
        elements = list(dict.fromkeys(path + elements))
        message = _cycle(argument, path, len(elements))
    else:
        message = _message(fault, scene)
    return Finding(
        id=fault.id,
        check=fault.check,
        severity=fault.severity,
        message=message,
        elements=elements,
        guideline=CHECKS[fault.check].guideline,
        new=new,
        groups=groups_of(fault, scene.ledger),
    )


def _message(fault: Fault, scene: Scene) -> str:
    match fault.check:
        case "unresolved-reference" | "duplicate-link" | "duplicate-identifier" if fault.detail:
            return fault.detail
        case "unknown-value":
            return fault.detail
        case "rests-on-defeated":
            return _rests_on_defeated(scene.argument, fault)
        case "citation-differs":
            citation, cited = map(scene.argument.label, fault.members)
            return (
                f"{citation} cites {cited}, but says something else: empty its text so that it "
                "shows the cited statement, or cite what it means."
            )
        case "illegal-link":
            return _illegal_link(scene.argument, fault)
        case "evidence-claim-reworded":
            return _reworded(scene.argument, fault)
        case "duplicate-claim" if fault.detail:
            sentence = _MILDER_DUPLICATES[fault.detail]
        case "sccg-lf-1" if fault.detail:
            sentence = "{who} gives itself as its own reason: support it with something else."
        case _:
            sentence = _SENTENCES[fault.check]
    return sentence.format(who=_names(scene.argument, fault.members), detail=fault.detail)


def _names(argument: Argument, ids: Sequence[str]) -> str:
    names = [argument.label(id) for id in ids[:_MOST_NAMED]]
    if len(ids) > _MOST_NAMED:
        names.append(f"{len(ids) - _MOST_NAMED:,} more")
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _cycle(argument: Argument, path: list[str], size: int) -> str:
    steps = [argument.label(id) for id in path[:_LONGEST_PATH]]
    if len(path) > _LONGEST_PATH:
        steps[-2:] = f"{len(path) - _LONGEST_PATH + 1:,} more", steps[0]
    wider = f", among {size:,} elements that all rest on each other" if size >= len(path) else ""
    return (
        f"Support runs in a circle, {' → '.join(steps)}{wider}: "
        "remove a link so that no claim rests on itself."
    )


def _reworded(argument: Argument, fault: Fault) -> str:
    solutions = [id for id in fault.members if argument.elements[id].role == "solution"]
    return (
        f"{argument.label(fault.subject)} was reworded, and {_names(argument, solutions)} may "
        "have been linked to it with the earlier wording in mind: check that the evidence "
        "supports what the goal says now, or restore the wording."
    )


def _rests_on_defeated(argument: Argument, fault: Fault) -> str:
    id = fault.subject
    upheld = sorted(link.child for link in argument.links_below(id) if link.state == "upheld")
    why = "is marked defeated"
    if upheld:
        why = f"is defeated by the upheld challenge from {_names(argument, upheld)}"
    if fault.detail:
        return f"The top goal {argument.label(id)} {why}: claim something that holds."
    resting = fault.members[:-1] or fault.members
    return (
        f"{_names(argument, resting)} {'rest' if resting[1:] else 'rests'} on "
        f"{argument.label(id)}, which {why}: replace it with something that holds, or argue "
        "another way."
    )


def _illegal_link(argument: Argument, fault: Fault) -> str:
    link = argument.links[fault.subject]
    if link.kind == "challenged_by":
        return (
            f"Only a goal or a solution may challenge, and {argument.label(link.child)}, which "
            f"challenges {argument.label(link.parent)}, has the role "
            f"{argument.elements[link.child].role}: change its role."
        )
    parent, child = (
        f"{argument.elements[id].role} {argument.label(id)}" for id in (link.parent, link.child)
    )
    if fault.severity == "problem":
        relation = "be supported by" if link.kind == "supported_by" else "be in the context of"
        return (
            f"GSN does not let {parent} {relation} {child}: "
            "remove the link, or change the role of one end."
        )
    if argument.elements[link.child].role == "solution":
        return f"GSN expects a goal between {parent} and {child}: add one that says what it shows."
    return f"GSN draws {child} as context of {parent}, not as support: link it as context."
