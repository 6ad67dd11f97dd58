"""Arguments of awkward shape, at one size and at four times that. Quadratic work would take 16."""

from statistics import median

from tests.benchmarks import cases, table
from tests.benchmarks.timing import shown, timed
from tests.integration.clients import Case
from tests.integration.writing import claim, remove, reword

SAME = "The brake holds the rated load on a slope of 8 %."
SHAPES = {
    "A chain 10,000 deep": (cases.chain, 10_000),
    "A goal with 5,000 children": (cases.fan, 5_000),
    "5,000 identical claims": (lambda width: cases.fan(width, SAME), 5_000),
}


def shapes(site):
    table.heading("Awkward shapes")
    for name, (make, size) in SHAPES.items():
        quarter, whole = (_exercise(site, make(n)) for n in (size // 4, size))
        worst = max(whole, key=lambda step: whole[step] / quarter[step])
        growth = whole[worst] / quarter[worst]
        times = ", ".join(f"{step} {shown(seconds)}" for step, seconds in whole.items())
        result = f"{times}. From a quarter the size, {worst} grew most: {growth:.1f}×"
        table.goal(name, result, "Under 8×", growth < 8)


def _exercise(site, argument):
    runs = [_once(site, argument) for _ in range(3)]
    return {step: median(run[step] for run in runs) for step in runs[0]}


def _once(site, argument):
    site.settle()
    imported, created = site.rest().upload(cases.as_sacm(argument))
    case = Case(site.stack.admin, created)
    case.consent()
    author, goals = site.agent(case), argument.of_role("goal")
    top, middle, last = goals[0].id, goals[len(goals) // 2].id, goals[-1].id
    circle = {"type": "AddSupportedBy", "parent": last, "child": top}

    def promote():
        case.submit(author.group_id)
        case.apply(case.plan())

    steps = {
        "add": lambda: author.stage(claim(SAME, goals[-2].id), claim(SAME, top)),
        "reword": lambda: author.stage(reword(top, "It holds"), reword(last, "It stays")),
        "close a circle": lambda: author.stage(circle),
        "remove": lambda: author.stage(remove(middle)),
        "read": lambda: [case.get(path) for path in ("tree", "diagram", f"elements/{top}")],
        "promote": promote,
    }
    return {"import": imported} | {step: timed(work)[0] for step, work in steps.items()}
