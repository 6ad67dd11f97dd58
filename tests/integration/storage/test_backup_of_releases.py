"""What each release left opens whole: work goes on in its data, and its bundle verifies."""

import json
import shutil

import pytest

from casewright_core.approval import bundle
from tests.integration.databases import new_database
from tests.integration.faults.reckoning import verify
from tests.integration.kept_data import KEPT, observed
from tests.integration.observing import ready, texts
from tests.integration.stack import Stack
from tests.integration.storage.test_backup import run
from tests.integration.writing import claim

RELEASES = sorted(path.name for path in KEPT.iterdir() if path.is_dir())


def test_some_data_is_kept():
    assert RELEASES


@pytest.mark.parametrize("name", sorted(str(z.relative_to(KEPT)) for z in KEPT.glob("*/*.zip")))
def test_its_bundle_and_package_verify(name):
    expected = json.loads((KEPT / name).with_name("expected.json").read_text())
    with (KEPT / name).open("rb") as content:
        verified = bundle.verify(content, expected["public_key"].encode())
    case = expected["cases"][verified.case_id]
    assert (verified.versions, verified.entries) == (len(case["versions"]), len(case["history"]))


@pytest.mark.parametrize("form", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", RELEASES)
def test_it_opens_whole(release, form, tmp_path):
    """As the directory that it was, and as its backup in PostgreSQL."""
    expected = json.loads((KEPT / release / "expected.json").read_text())
    database = new_database(form)
    stack = Stack(tmp_path, "embedded", {"CASEWRIGHT_DATABASE": database})
    if database:
        stack.database = database
        assert run(stack, "restore", KEPT / release / "backup.gz").returncode == 0
    else:
        shutil.copytree(KEPT / release / "data", stack.data)
    with stack:
        cases = stack.admin.cases()
        assert {case.id for case in cases} == expected["cases"].keys()
        for case in cases:
            # An earlier release had less to observe.
            then, now = expected["cases"][case.id], observed(case)
            assert {key: now[key] for key in then} == then
        author = stack.anonymous().sign_in(**expected["author"])
        for case in cases:
            goal = case.get("elements", role="goal")["items"][0]["id"]
            [building] = [g for g in case.get("draft")["groups"] if g["state"] == "building"]
            case.as_(author).submit(building["id"])
            ready(case, claim("Added by a later release", goal))
            working = texts(case)
            assert case.apply(case.plan())["passed"]
            assert texts(case, "accepted") == working
            verify(case, tmp_path, expected["public_key"])
