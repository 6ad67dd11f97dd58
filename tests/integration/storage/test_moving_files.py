"""The migration that moves a release's files out of its database."""

import gzip
import json
import signal
import subprocess
import sys
from base64 import b64decode
from contextlib import closing

import pytest
import rfc8785

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.backup_format import Reader
from casewright_owner.kernel import copying, schema
from casewright_owner.kernel.database import Database
from casewright_wire.messages import approvals
from casewright_wire.messages.files import Compressed
from tests.integration.databases import KINDS, database
from tests.integration.in_process import OpenCase, Services
from tests.integration.kept_data import KEPT
from tests.integration.processes import environment
from tests.integration.storage.stores import stored
from tests.integration.storage.test_backup import backed_up, new_place, settings

BACKUP = KEPT / "0.1.0" / "backup.gz"
# It dies as it is about to call the function that it is given, for that many times.
KILLED = """
import os, pkgutil, signal, sys
from casewright_owner import local, settings
holder, name, left = pkgutil.resolve_name(sys.argv[1]), sys.argv[2], int(sys.argv[3])
original = getattr(holder, name)
def counted(*arguments):
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments)
setattr(holder, name, counted)
local.prepare(settings.Settings())
"""


def as_the_release_left_it(folder, kind):
    place = new_place(folder, kind)

    def fill(db):
        schema.migrate(db, None, "0001")
        copying.write_rows(db, Reader(source).rows())

    with BACKUP.open("rb") as source, closing(Database(settings(place), patient=True)) as opened:
        opened.write_now(fill)
    place.data.mkdir(exist_ok=True)
    return place


def rows_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()[1:-1]]


@pytest.mark.parametrize("kind", KINDS)
def test_a_kill_at_any_stage_loses_nothing_and_leaves_no_second_copy(kind, tmp_path):
    place = as_the_release_left_it(tmp_path, kind)
    (place.data / "serve.lock").touch()
    before, counts = rows_of(backed_up(place)), []
    env = environment(CASEWRIGHT_DATA=place.data, CASEWRIGHT_DATABASE=place.database)
    # With a file half made, and with every file written and two of the old tables dropped.
    for stage in (("pathlib:Path", "replace", "6"), ("alembic.op", "drop_table", "4")):
        died = subprocess.run([sys.executable, "-c", KILLED, *stage], env=env)
        assert died.returncode == -signal.SIGKILL
        assert rows_of(backed_up(place)) == before
        counts.append(len(stored(place)))
    assert 0 < counts[0] < counts[1]

    expected = []
    for table, row in before:
        if table in ("versions", "originals"):
            expected.append(Compressed(packed=b64decode(row["packed"])).content())
        if table == "versions":
            expected.append(rfc8785.dumps(json.loads(row["id_map"])))
    with Services(place.data, place.database) as services:
        held = stored(place).items()
        assert {name: Compressed(packed=path.read_bytes()).content() for name, path in held} == {
            digest(each): each for each in expected
        }
        assert len(list(place.data.glob("files/*"))) == 1
        with database(place) as db:
            moved = db.exec_driver_sql(
                "SELECT case_id, version, digest, id_map_digest FROM versions"
            )
            entries = (json.loads(row["entry"]) for table, row in before if table == "audit")
            told = ("case_id", "version", "result_digest", "id_map_digest")
            assert set(map(tuple, moved)) == {
                tuple(map(e.get, told)) for e in entries if e["version"]
            }
        applied = [row for table, row in before if table == "plans" and row["receipt"]]
        assert applied
        for row in applied:
            case = OpenCase(services, row["case_id"])
            plan = case.call(approvals.GetPlan, plan_id=row["id"])
            assert plan.diff == json.loads(row["plan"])["diff"]
            again = case.apply(plan)
            assert again.diagnostics[0].code == "plan-already-applied"
            assert again.receipt.signature == json.loads(row["receipt"])["signature"]


def test_files_do_not_move_to_a_directory_that_may_be_temporary(tmp_path):
    place = as_the_release_left_it(tmp_path, "postgresql")
    with pytest.raises(Refusal, match=r"nothing shows that .* will outlast this process"):
        local.prepare(settings(place))
    assert not list(place.data.iterdir())
    local.prepare(settings(place).model_copy(update={"store": str(place.data / "files")}))
    assert stored(place)
