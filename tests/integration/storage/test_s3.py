"""The file store in a bucket of a real S3-compatible server."""

import json
import os
import random
import re
import signal
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.kernel.file_store import Damaged, FileStore
from casewright_owner.settings import Settings
from casewright_wire.messages.files import PIECE_BYTES, Compressed
from tests.integration.clients import ok
from tests.integration.faults.reckoning import verify
from tests.integration.kept_data import KEPT
from tests.integration.observing import promote, refusal
from tests.integration.processes import CASEWRIGHT, environment, wait_until
from tests.integration.stack import Stack
from tests.integration.status.test_impact import Pipeline
from tests.integration.storage.s3_server import S3Server
from tests.integration.storage.test_backup import run
from tests.integration.writing import ROBOT, claim

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    started = S3Server(tmp_path_factory.mktemp("s3"))
    try:
        yield started.start()
    finally:
        started.stop(signal.SIGKILL)


def settings(server, folder, prefix, **changed):
    variables = server.variables(prefix).items()
    fields = {name.removeprefix("CASEWRIGHT_").lower(): value for name, value in variables}
    return Settings(data=folder, **fields | changed)


def test_a_server_keeps_its_files_there_and_outlasts_their_loss(server, tmp_path):
    variables, backup = server.variables("main/job"), tmp_path / "backup"
    stack = Stack(tmp_path, "embedded", variables)
    assert run(stack, "restore", KEPT / "0.1.0" / "backup.gz", variables=variables).returncode == 0
    with stack:
        verify(stack.admin.cases()[0], tmp_path)
        case = stack.admin.import_case(ROBOT)
        promote(case, claim("The horn sounds"))
        second = case.export()
        assert not (stack.data / "files").exists()
        assert run(stack, "backup", backup, variables=variables).returncode == 0

        [path] = (each for each in server.paths("main/job") if digest(second)[7:] in each)
        for harm, fault in (
            (lambda: server.objects.put(path, b""), "damaged"),
            (lambda: server.objects.delete(path), "missing"),
        ):
            harm()
            detail = refusal(case.request("GET", "export"), 500, "internal-error")["detail"]
            assert f"version 2 of case {case.id} is {fault}" in detail
            assert (
                run(stack, "restore", "--files-only", backup, variables=variables).returncode == 0
            )
            assert case.export() == second

        def readiness():
            return stack.admin.http.get(f"{stack.web_url}/readyz")

        server.popen.send_signal(signal.SIGSTOP)
        try:
            assert readiness().status_code == 503
            assert case.stage(claim("Staging needs no file"))["group_id"]
        finally:
            server.popen.send_signal(signal.SIGCONT)
        wait_until(lambda: readiness().is_success, "the thaw")
        verify(case, tmp_path)


def test_a_large_file_passes_in_pieces_and_a_bad_one_leaves_nothing(server, tmp_path):
    store = FileStore(settings(server, tmp_path, "large"), "folder")
    store.create()
    content = random.Random(1).randbytes(3 * PIECE_BYTES)
    packed = Compressed.of(content).packed
    pieces = [packed[at : at + PIECE_BYTES] for at in range(0, len(packed), PIECE_BYTES)]
    with pytest.raises(Damaged):
        store.write(digest(content), pieces[:-1])
    assert server.paths("large") == ["large/folder/casewright-store"]
    store.write(digest(content), pieces)
    assert list(store.read(digest(content))) == pieces
    store.delete_half_written(timedelta())
    assert store.holds(digest(content))
    store.delete([digest(content)] * 2)
    assert not store.holds(digest(content))
    store.destroy()
    assert server.paths("large") == []


def test_another_prefix_or_a_wrong_key_is_named(server, tmp_path):
    local.prepare(settings(server, tmp_path, "right"))
    with pytest.raises(Refusal, match="s3://cases/wrong is empty, or is not this database's"):
        local.prepare(settings(server, tmp_path, "wrong"))
    with pytest.raises(Refusal, match=r"s3://cases/right failed.*403") as refused:
        local.prepare(settings(server, tmp_path, "right", store_secret_key="a wrong secret"))
    assert "a wrong secret" not in refused.value.detail


def test_the_manuals_ci_recipe_keeps_a_hosted_case_true(server, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "pipelines.md").read_text()
    [recipe] = re.findall(r"```sh\n(#!/bin/sh\n.*?)```", manual, re.DOTALL)
    [setting] = re.findall(r'```json\n(\{"type": "SetEvidence".*?)```', manual, re.DOTALL)
    (work := tmp_path / "work" / "tests").mkdir(parents=True)

    def night(distance):
        (work / "test_brakes.py").write_text(f"def test_wet():\n    assert {distance} <= 1.5\n")
        done = subprocess.run(["sh", "-c", recipe], cwd=work.parent, env=env, check=False)
        return done.returncode, case.get("elements/G3", view="accepted")["status"]

    with Stack(tmp_path, "hosted", server.variables("recipe")) as stack:
        case = stack.admin.import_case(ROBOT)
        promote(case, json.loads(setting))
        pipeline = Pipeline(stack, case)
        ok(pipeline.grant(elements=["Sn1"], uses=9))
        env = environment(
            CASEWRIGHT_URL=stack.web_url,
            CASEWRIGHT_TOKEN=pipeline.token["token"],
            CASE=case.id,
            PATH=f"{Path(CASEWRIGHT).parent}:{os.environ['PATH']}",
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        )
        assert [night(1.62), night(1.3)] == [(1, "undermined"), (0, "supported")]
        failed = case.get("evidence/Sn1/history")["items"][1]["digest"]
        assert b"1.62" in case.request("GET", f"files/{failed}").content

        large = random.Random(2).randbytes(3 * PIECE_BYTES)
        assert case.request("GET", f"files/{case.upload(large)}").content == large
        assert [path for path in server.paths("recipe") if "incoming" in path] == []
