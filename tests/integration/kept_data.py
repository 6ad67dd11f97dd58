"""The data that each release leaves in tests/fixtures/data, for every later one to open.

`python -m tests.integration.kept_data` makes this version's anew. Run it once for a release, and
never for a version that has been released. Its key and passwords guard nothing.
"""

import json
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from casewright_core.digests import digest
from tests.integration.assessing import accept_branch, name_baseline, sign_off
from tests.integration.clients import ok
from tests.integration.observing import promote, ready
from tests.integration.processes import CASEWRIGHT, environment
from tests.integration.stack import Stack
from tests.integration.writing import FIXTURES, ROBOT, claim, evidence, junit, reword, solution

KEPT = FIXTURES.parent / "data"
_FILES = [
    ROBOT,
    FIXTURES / "omg23-infusion-pump.xmi",
    FIXTURES / "acme-level-crossing.assurancecase",
    FIXTURES / "aceditor-wind-turbine.sacm2",
    FIXTURES.parent / "conversion" / "lift.gsn.yaml",
]
# What must read the same for good. A later release may add fields, and find other findings.
_FIELDS = {
    "elements": ("id", "name", "role", "text", "description", "undeveloped", "module"),
    "links": ("id", "kind", "parent", "child"),
    "history": ("sequence", "hash", "receipt"),
    "members": ("username", "role"),
    "comments": ("id",),
    "waivers": ("id", "state"),
    "baselines": ("name", "version"),
    "verdicts": ("element", "verdict", "note", "state"),
    "sign-offs": ("assessor", "verdict", "conclusion"),
    "registers": ("name", "row_count"),
}


def observed(case):
    def listed(path, **params):
        items = case.get(path, limit=1000, **params)["items"]
        return [" | ".join(json.dumps(item[field]) for field in _FIELDS[path]) for item in items]

    about = case.get()
    seen = {field: about[field] for field in ("name", "dialect", "working_revision", "consent")}
    seen |= {path: listed(path) for path in _FIELDS}
    seen |= {f"accepted {path}": listed(path, view="accepted") for path in ("elements", "links")}
    versions = range(1, about["accepted_version"] + 1)
    seen["versions"] = [digest(case.export(version=number)) for number in versions]
    groups = case.get("draft", closed=True)["groups"]
    seen["groups"] = [f"{group['id']} {group['state']} {group['author']}" for group in groups]
    elements = case.get("elements", limit=1000)["items"]
    records = {each["id"]: each["evidence"] for each in elements if each["evidence"]}
    seen["results"] = {id: [r["digest"], r["criterion"], r["result"]] for id, r in records.items()}
    files = {r["digest"]: case.request("GET", f"files/{r['digest']}") for r in records.values()}
    seen["files"] = {
        name: digest(got.content) for name, got in files.items() if name and got.is_success
    }
    rows = (
        case.get(f"registers/{r['name']}/rows")["items"] for r in case.get("registers")["items"]
    )
    seen["rows"] = [[row["key"], row["cells"], row["coverage"]] for each in rows for row in each]
    return seen


def _assess(stack, robot):
    """Returns the submission package."""
    report = robot.upload(junit(dry="pass", wet="failure"))
    promote(robot, evidence(digest=report, criterion="junit:*"))

    def load(table):
        form = {"name": "Hazards", "expected_working_revision": robot.revision()}
        sent = robot.request("POST", "draft/registers", files={"file": ("h.csv", table)}, data=form)
        return ok(sent)["group_id"]

    use = {"pattern": "hazards", "parent": "G1", "register": "Hazards", "values": {"System": "it"}}
    chosen = [load(b"ID,Hazard\n007,Fire"), robot.revise("draft/instantiate", **use)["group_id"]]
    for group in chosen:
        robot.submit(group)
    robot.apply(robot.plan(groups=chosen))
    robot.submit(load(b"ID,Hazard\n007,Fire\nH2,Flood"))

    assessor = robot.add_member(stack.person("assessor"), "assessor")
    name_baseline(robot, "Submitted")
    accept_branch(assessor, "G2")
    thread = {"subject_id": "G3", "text": "Wet floors?", "nonconformity": {"severity": "major"}}
    ok(assessor.request("POST", "comments", json=thread))
    ok(sign_off(assessor, "Submitted"))
    return robot.export(format="package", at_baseline="Submitted")


def _fill(stack):
    author, cases = stack.person("author"), [stack.admin.import_case(file) for file in _FILES]
    for case in cases:
        goal = case.get("elements", role="goal")["items"][0]["id"]
        theirs = case.add_member(author, "author")
        promote(case, claim("The limits of use are stated", goal))
        made = ready(theirs, claim("ランプが点滅する", goal, ref="$lamp"))["created"]
        theirs.stage(solution("Lamp test 4", made["$lamp"]))
    robot = cases[0]
    robot.consent(mcp=True)
    robot.revise(f"draft/groups/{robot.stage(claim('Withdrawn'))['group_id']}/reject")
    granted = ["atomic-commit-approval", "accept-new-problems"]
    robot.revise("edits", operations=[reword("G2", "It sees 30 mm.")], granted_approvals=granted)
    robot.apply(robot.plan(revert_to=2))
    finding = robot.get("findings", severity="advisory")["items"][0]["id"]
    for path, body in {
        "comments": {"subject_id": "G1", "text": "Does this cover the night shift?"},
        "waivers": {"finding_id": finding, "reason": "The wording is the regulator's."},
        "baselines": {"name": "First audit"},
    }.items():
        ok(robot.request("POST", path, json=body))
    zips = {"package.zip": _assess(stack, robot)}
    zips["bundle.zip"] = robot.request("GET", "bundle").raise_for_status().content
    return zips, {
        "author": {"username": author.username, "password": author.password},
        "public_key": ok(author.http.get("/signing-key"))["public_key"],
        "cases": {case.id: observed(case) for case in cases},
    }


def make():
    kept = KEPT / version("casewright")
    with tempfile.TemporaryDirectory() as folder:
        with Stack(Path(folder), "embedded") as stack:
            zips, expected = _fill(stack)
        shutil.rmtree(kept, ignore_errors=True)
        (kept / "data").mkdir(parents=True)
        backup = [CASEWRIGHT, "backup", kept / "backup.gz", "--data", stack.data]
        subprocess.run(backup, env=environment(), check=True)
        shutil.copy(stack.data / "signing-key.pem", kept / "data")
        shutil.copytree(stack.data / "files", kept / "data" / "files")
        with closing(sqlite3.connect(stack.data / "casewright.db")) as database:
            database.execute("VACUUM INTO ?", [str(kept / "data" / "casewright.db")])
    for name, content in zips.items():
        (kept / name).write_bytes(content)
    (kept / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    make()
