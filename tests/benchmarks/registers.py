"""What a hazard log costs when it is new, and when one row of it changes."""

from tests.benchmarks import table
from tests.benchmarks.timing import shown, timed
from tests.integration.clients import Case, ok

SIZES, LARGEST = (200, 2_000), 20_000


def _log(count, changed=None):
    rows = (f"H{n},{'Changed' if n == changed else 'Fault'} number {n},High" for n in range(count))
    return "\n".join(["ID,Hazard,Severity", *rows]).encode()


def _load(case, content):
    fields = {"name": "Hazards", "expected_working_revision": case.revision()}
    return case.request(
        "POST", "draft/registers", files={"file": ("log.csv", content)}, data=fields, timeout=300
    )


def _stage(case, content):
    group = ok(_load(case, content))["group_id"]
    use = {"pattern": "hazards", "parent": "S1", "register": "Hazards"}
    return case.revise("draft/instantiate", **use, group_id=group)


def _accept(case, staged):
    case.submit(staged)
    case.apply(case.plan())


def registers(site):
    table.heading("Registers")
    admin = site.stack.admin
    for size in SIZES:
        case = Case(
            admin, ok(admin.http.post("/cases", json={"name": "Tram", "pattern": "hazards"}))
        )
        costs = []
        for what, content in (("all", _log(size)), ("one changed row", _log(size, changed=7))):
            staging, staged = timed(lambda case=case, content=content: _stage(case, content))
            card = f"draft/groups/{staged['group_id']}/card"
            reading, _ = timed(lambda case=case, card=card: case.get(card))
            accepting, _ = timed(lambda case=case, staged=staged: _accept(case, staged))
            costs.append(staging)
            table.row(
                f"{size:,} hazards, {what}: {staged['groups'][0]['operation_count']:,} operations",
                (
                    f"staged in {shown(staging)}, card {shown(reading)}, promoted in "
                    f"{shown(accepting)}"
                ),
            )
        table.row("Staging the changed row, against all", f"1/{costs[0] / costs[1]:.0f}")
    case = admin.new_case()
    loading, staged = timed(lambda: ok(_load(case, _log(LARGEST))))
    accepting, _ = timed(lambda: _accept(case, staged))
    table.row(
        f"{LARGEST:,} rows alone", f"staged in {shown(loading)}, promoted in {shown(accepting)}"
    )
    table.row(
        "A page of their coverage", shown(timed(lambda: case.get("registers/Hazards/rows"))[0])
    )
    table.row("One of them changed", shown(timed(lambda: ok(_load(case, _log(LARGEST, 7))))[0]))
    refusing, refused = timed(lambda: _load(case, _log(50 * LARGEST)))
    table.row(f"{50 * LARGEST:,} rows", f"{refused.status_code} in {shown(refusing)}")
