"""Statuses that are kept from each delta equal those of the rules, applied plainly."""

from datetime import timedelta
from random import Random

import pytest

from casewright_core.argument.reach import reach
from casewright_core.impact import is_expired
from casewright_core.queries import questions
from casewright_core.queries.lens import Lens
from casewright_core.refusal import Refusal
from casewright_core.status.values import WORST_FIRST, is_worse
from tests.integration.writing import FIXTURES, evidence, operation, settle, solution
from tests.operations import random_operation
from tests.unit.status.cases import Case, hoist

DEFEATED, UNDERMINED, IN_DOUBT, INCOMPLETE, SUPPORTED = range(5)
FILES = ["omg23-infusion-pump.xmi", "acme-level-crossing.assurancecase", "forge-irregular.xml"]


def plainly(argument, filed, now, suspects):
    """Applies every rule to every record until nothing changes. Lower is worse."""
    elements, links = argument.elements, list(argument.links.values())
    records = dict(elements) | dict(argument.links)
    below = {id: [link for link in links if link.parent == id] for id in records}

    def module_of(id):
        return elements[id].module if id in elements else module_of(records[id].parent)

    def is_top(goal):
        above = [link for link in links if link.child == goal.id]
        if goal.role != "goal":
            return not above and any(link.kind == "supported_by" for link in below[goal.id])
        if not above:
            return not goal.cites or bool(below[goal.id])
        is_counter = all(link.kind == "challenged_by" for link in above)
        return not is_counter and all(module_of(link.parent) != goal.module for link in above)

    def cited(id):
        cites = getattr(records[id], "cites", None)
        goals = (e for e in elements.values() if e.module == cites)
        return [cites] if cites in elements else [goal.id for goal in goals if is_top(goal)]

    def supporters(id):
        return [link.child for link in below[id] if link.kind == "supported_by"] + cited(id)

    def traced(name):
        real = (each for each in elements.values() if not each.abstract)
        return [(each.id, t.key) for each in real for t in each.traces if t.register == name]

    def own(id):
        record = records[id]
        yield DEFEATED if record.defeated else SUPPORTED
        for flaw in argument.flaws:
            stands = id in flaw.subjects and set(flaw.subjects) <= set(records)
            gone = (filed.links[s] for s in flaw.subjects if s in filed.links and s not in records)
            is_new_link = id in argument.links and id not in filed.links
            if stands or (is_new_link and any(link.child == record.child for link in gone)):
                yield {"unknown-value": IN_DOUBT, "unresolved-reference": INCOMPLETE}.get(
                    flaw.check, SUPPORTED
                )
        if id not in elements:
            yield INCOMPLETE if record.notation else SUPPORTED
            return
        for name in record.argues_over:
            rows = [r for r in argument.annexes.values() if getattr(r, "register", "") == name]
            keys = {key for _, key in traced(name)}
            is_short = any(row.key not in keys and not row.exclusion for row in rows)
            yield INCOMPLETE if is_short or not argument.register(name) else SUPPORTED
        yield INCOMPLETE if record.choice else SUPPORTED
        if record.evidence and is_expired(record.evidence.valid_until, now):
            yield IN_DOUBT
        if record.evidence and record.evidence.result:
            yield {"failed": DEFEATED, "passed": SUPPORTED}.get(record.evidence.result, IN_DOUBT)
        if record.role == "goal" and id in suspects:
            yield IN_DOUBT
        is_support = any(link.child == id and link.kind == "supported_by" for link in links)
        argued = record.role in ("goal", "strategy", "module") or (
            record.role == "other" and is_support
        )
        if record.citation or record.cites:
            yield SUPPORTED if cited(id) else INCOMPLETE
        elif argued and not supporters(id):
            yield INCOMPLETE
        if record.undeveloped or record.abstract or id in reach(supporters(id), supporters):
            yield INCOMPLETE

    def passed(id):
        grounds = [*records[id].claim_points, *cited(id)]
        for name in getattr(records[id], "argues_over", ()):
            grounds += (each for each, _ in traced(name))
        for link in below[id]:
            if link.kind != "challenged_by":
                grounds += [link.id, link.child]
                continue
            same = argument.with_cited([link.child])
            rebuttals = [
                each for each in links if each.kind == "challenged_by" and each.parent in same
            ]
            standing = [
                each
                for each in rebuttals
                if each.state != "resolved" and min(levels[each.id], levels[each.child]) > IN_DOUBT
            ]
            if link.state == "upheld":
                yield DEFEATED
            elif link.state == "open" or (rebuttals and not standing):
                yield IN_DOUBT
        yield from (max(levels[each], UNDERMINED) for each in grounds)

    levels = {id: min(own(id)) for id in records}
    while (lower := {id: min([levels[id], *passed(id)]) for id in records}) != levels:
        levels = lower
    return {id: WORST_FIRST[level] for id, level in levels.items()}


def step(random, case):
    """With more challenges, dates and evidence than random operations bring."""
    argument = case.snapshot.argument
    ids = sorted(argument.elements) or ["absent"]
    challenges = [link for link in argument.links.values() if link.kind == "challenged_by"]
    choices = [random_operation(random, argument) for _ in range(5)]
    choices.append(solution("Trial", random.choice(ids)))
    choices.append(evidence(random.choice(ids), valid_until=f"2030-06-{random.randint(13, 17)}"))
    if challenges:
        link = random.choice(challenges)
        choices.append(settle(link.parent, link.child, "resolved"))
        choices.append(operation("AddChallenge", parent=link.child, child=random.choice(ids)))
    try:
        case.stage(random.choice(choices), group=random.choice("AB"))
    except Refusal:
        step(random, case)


def kept(case, view):
    lens = Lens(case.snapshot, view, None, (), case.circumstances)
    found = {id: lens.status(id) for id in (*lens.argument.elements, *lens.argument.links)}
    suspects = {*case.raised, *lens.statuses.circumstances.drafted}
    assert found == plainly(lens.argument, lens.accepted, case.now, suspects)
    return found


@pytest.mark.parametrize("seed", range(40))
def test_statuses_follow_every_edit_clearance_and_tick(seed):
    random = Random(seed)
    case = Case(content=(FIXTURES / FILES[seed % 4]).read_bytes() if seed % 4 < 3 else hoist())
    for _ in range(4):
        earlier = []
        for _ in range(12):
            earlier.append(case.snapshot)
            step(random, case)
            if random.random() < 0.15:
                case.snapshot = random.choice(earlier)
            if random.random() < 0.3:
                case.now += timedelta(hours=random.randint(-30, 30))
            case.clear(*(id for id in sorted(case.raised) if random.random() < 0.3))
            if random.random() < 0.7:
                kept(case, random.choice(["working", "working", "accepted"]))
        foreseen, whole = kept(case, "working"), case.status()
        had_flaws = case.snapshot.argument.flaws
        case.promote()
        accepted = kept(case, "accepted")
        if had_flaws:
            # Saving may mend a broken relationship of the file, which only reading it again tells.
            assert not any(
                is_worse(top.status, foreseen[top.id]) for top in case.status().top_claims
            )
        else:
            assert accepted == foreseen
            assert {t.id for t in whole.top_claims} == {t.id for t in case.status().top_claims}
        for id in case.snapshot.argument.elements:
            causes = case.ask(questions.GetElement(id=id)).status_causes
            assert bool(causes) == (accepted[id] != "supported")
