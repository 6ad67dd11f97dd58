"""Files by digest: what damage does, how it is mended, and what pruning may take."""

import io
import os
import random
import shutil
import tracemalloc
from datetime import timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from casewright_core.approval import bundle
from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_owner import backups, local
from casewright_owner.cases.versions import originals
from casewright_owner.kernel import deltas, files, timers
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.settings import Settings
from casewright_wire.messages import approvals, cases
from casewright_wire.messages.files import Compressed
from casewright_wire.messages.health import silent
from casewright_wire.settings import load
from tests.benchmarks import cases as generated
from tests.integration.bundles import bundle_of
from tests.integration.databases import KINDS, database, new_database
from tests.integration.in_process import Services
from tests.integration.storage.stores import another_owner, stored
from tests.integration.storage.test_backup import backed_up, new_place, run, settings
from tests.integration.writing import FIXTURES, ROBOT, claim

on_both_databases = pytest.mark.parametrize("services", KINDS, indirect=True)
CONTENT = b"A file that no row names"
UNNAMED = {digest(CONTENT): Compressed.of(CONTENT)}


@pytest.fixture
def services(request, tmp_path, monkeypatch):
    monkeypatch.setattr(timers, "INTERVAL", timedelta(hours=13))
    kind = getattr(request, "param", "sqlite")
    with (
        Services(tmp_path / "data", new_database(kind)) as services,
        another_owner(services) as services.replica,
    ):
        yield services


def wait(services, intervals):
    for _ in range(intervals):
        services.time += timers.INTERVAL
        services.run(timers.run_due(services.replica))


def promoted(case, text):
    case.ready(claim(text))
    return case.apply(case.plan()).receipt.result_digest


def test_any_damage_names_the_version_and_the_same_content_mends_it(services):
    case = services.import_case(ROBOT)
    promoted(case, "The horn sounds")
    path = stored(services)[digest(ROBOT.read_bytes())]
    good = path.read_bytes()
    flipped = good[:99] + bytes([good[99] ^ 1]) + good[100:]
    for bad in (None, b"", good[:200], good[:-1], good + b"x", flipped, Compressed.of(b"x").packed):
        path.unlink() if bad is None else path.write_bytes(bad)
        told = (
            f"The file of version 1 of case {case.id} is {'missing' if bad is None else 'damaged'}"
        )
        for read in (
            lambda: case.call(cases.Export, version=1),
            lambda: case.call(approvals.CompareVersions, from_version=1, to_version=2),
            lambda: case.plan(revert_to=1),
            lambda: bundle_of(case),
        ):
            with pytest.raises(Refusal, match=told):
                read()
        assert b"The horn sounds" in case.export()
        services.import_case(ROBOT)
        assert case.call(cases.Export, version=1).content == ROBOT.read_bytes()
    whole = path.stat()
    services.import_case(ROBOT)
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (whole.st_ino, whole.st_mtime_ns)


def test_a_plan_whose_file_was_lost_makes_no_version(services):
    case = services.import_case(ROBOT)
    case.ready(claim("The horn sounds"))
    plan = case.plan()
    stored(services)[plan.result_digest].unlink()
    with pytest.raises(Refusal, match=f"plan {plan.id} is missing"):
        case.apply(plan)
    assert case.export() == ROBOT.read_bytes()
    assert case.apply(case.plan()).passed
    assert b"The horn sounds" in case.export()


def test_a_file_and_then_its_name_are_on_disk_before_any_row_names_it(services, monkeypatch):
    synced, fsync = [], os.fsync

    def noted(descriptor):
        with database(services) as db:
            assert db.exec_driver_sql("SELECT count(*) FROM versions").scalar() == 0
        synced.append((os.fstat(descriptor).st_ino, digest(ROBOT.read_bytes()) in stored(services)))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noted)
    services.import_case(ROBOT)
    path = stored(services)[digest(ROBOT.read_bytes())]
    assert {(path.stat().st_ino, False), (path.parent.stat().st_ino, True)} <= set(synced)


@on_both_databases
def test_only_files_that_nothing_has_named_for_a_day_are_pruned(services):
    services.import_case(FIXTURES.parent / "conversion" / "lift.gsn.yaml")
    case = services.import_case(ROBOT)
    promoted(case, "The horn sounds")
    case.ready(claim("Overtaken"))
    overtaken = case.plan().result_digest
    promoted(case, "The lamp flashes")
    kept = stored(services).keys() - {overtaken}
    case.ready(claim("Never applied"))
    expired = case.plan().result_digest
    [incoming] = services.data.glob("files/*/incoming")
    for name in ("cut short", "being written"):
        (incoming / name).write_bytes(b"half")
    os.utime(incoming / "cut short", (0, 0))

    wait(services, 2)
    assert stored(services).keys() == kept | {overtaken, expired}
    wait(services, 1)
    assert stored(services).keys() == kept | {expired}
    wait(services, 3)
    assert stored(services).keys() == kept
    assert [path.name for path in incoming.iterdir()] == ["being written"]


@on_both_databases
def test_pruning_never_takes_a_file_from_under_its_writer(services, monkeypatch):
    case, owner = services.import_case(ROBOT), services.replica

    def name_it():
        row = {"case_id": case.id, "position": 0, "name": "a", "digest": digest(CONTENT)}
        owner.database.write_now(lambda db: db.execute(originals.insert(), row))

    # A writer that comes just before the day is over starts it afresh.
    for _ in range(2):
        services.run(files.keep(owner, UNNAMED))
        wait(services, 2)
    assert owner.store.holds(digest(CONTENT))

    # One that comes while it is being deleted is turned away, also if the pruner then dies.
    def dies(_):
        raise SystemError

    with monkeypatch.context() as patch:
        patch.setattr(owner.store, "delete", dies)
        with pytest.raises(SystemError):
            wait(services, 1)
    with pytest.raises(Refusal, match="being deleted"):
        services.run(files.keep(owner, UNNAMED))
    with pytest.raises(IntegrityError):
        name_it()
    wait(services, 1)
    assert not owner.store.holds(digest(CONTENT))

    services.run(files.keep(owner, UNNAMED))
    wait(services, 2)
    name_it()
    wait(services, 4)
    assert owner.store.holds(digest(CONTENT))


def test_an_owner_without_its_store_says_so_and_writes_nothing(services, tmp_path):
    case, store = services.import_case(ROBOT), services.data / "files"
    backup = tmp_path / "backup"
    assert run(services, "backup", backup).returncode == 0
    local.prepare(Settings(data=tmp_path / "other"))
    shutil.rmtree(store)
    for put_in_its_place in (
        lambda: None,
        store.mkdir,
        lambda: (tmp_path / "other/files").replace(store),
    ):
        put_in_its_place()
        assert services.run(silent(services.bus, ["model-owner"])) == ["file store"]
        for call in (case.export, lambda: services.import_case(ROBOT)):
            with pytest.raises(Refusal, match="not this database's"):
                call()
        for command in (lambda: local.prepare(services.settings), lambda: backed_up(services)):
            with pytest.raises(Refusal, match=f"{store} is empty, or is not this database's"):
                command()
        assert not stored(services)
    assert b"Put back 2 files" in run(services, "restore", "--files-only", backup).stderr
    assert services.run(silent(services.bus, ["model-owner"])) == []
    assert case.export() == ROBOT.read_bytes()


def test_a_lost_file_is_reported_by_a_backup_that_still_holds_the_rest(services, tmp_path):
    case, file = services.import_case(ROBOT), tmp_path / "backup"
    lost = promoted(case, "The horn sounds")
    stored(services)[lost].write_bytes(stored(services)[lost].read_bytes()[:100])
    copy = new_place(tmp_path, "sqlite")
    for done in (
        run(services, "backup", file),
        run(copy, "restore", file),
        run(services, "restore", "--files-only", file),
    ):
        assert (done.returncode, lost in done.stderr.decode().replace("\n", "")) == (1, True)
    assert stored(copy).keys() == stored(services).keys() - {lost}


def test_a_restored_copy_in_the_same_store_prunes_only_its_own(services, tmp_path, monkeypatch):
    case = services.import_case(ROBOT)
    case.ready(claim("Accepted only in the original"))
    plan, backup = case.plan(), backed_up(services)
    case.apply(plan)
    monkeypatch.setenv("CASEWRIGHT_STORE", str(services.data / "files"))
    place = new_place(tmp_path, "sqlite")
    backups.restore(settings(place), io.BytesIO(backup), pytest.fail)
    with Services(place.data) as copy, another_owner(copy) as copy.replica:
        assert copy.replica.store.holds(plan.result_digest)
        wait(copy, 6)
        assert not copy.replica.store.holds(plan.result_digest)
    assert digest(case.export()) == plan.result_digest


def test_later_versions_of_a_large_case_are_kept_as_deltas(services, tmp_path):
    file = tmp_path / "large.xml"
    file.write_bytes(generated.as_sacm(generated.realistic(700)))
    case, first = services.import_case(file), digest(file.read_bytes())
    later = [promoted(case, text) for text in ("The horn sounds", "The lamp flashes")]
    present = services.time
    wait(services, 4)
    services.time = present
    paths, backup = stored(services), backed_up(services)
    assert [deltas.base_of(paths[each].read_bytes()) for each in later] == [first, first]
    assert paths[later[1]].stat().st_size < paths[first].stat().st_size / 20
    assert bundle.verify(bundle_of(case), None).versions == 3

    good = paths[later[1]].read_bytes()
    for at in range(0, len(good), 7):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 0x81]) + good[at + 1 :]):
            paths[later[1]].write_bytes(bad)
            assert not services.replica.store.holds(later[1])
    paths[later[1]].write_bytes(good)
    paths[first].unlink()
    with pytest.raises(Refusal, match=f"version 3 .* is built on {first}, which is missing"):
        case.export()
    assert backups.restore_files(services.settings, io.BytesIO(backup)) == (3, [])
    assert digest(case.export()) == later[1]


@pytest.mark.slow
def test_backup_and_restore_hold_only_pieces_of_a_file(services, tmp_path):
    case, content = services.import_case(ROBOT), random.Random(1).randbytes(48 << 20)
    name, owner = digest(content), services.replica
    services.run(files.keep(owner, {name: Compressed.of(content)}))
    with database(services) as db:
        db.execute(
            originals.insert(), {"case_id": case.id, "position": 0, "name": "a", "digest": name}
        )
    copy = new_place(tmp_path, "sqlite")
    tracemalloc.start()
    try:
        with (tmp_path / "backup").open("w+b") as backup:
            backups.write(services.settings, None, backup)
            backup.seek(0)
            backups.restore(settings(copy), backup, pytest.fail)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(content) * 0.6 < stored(copy)[name].stat().st_size
    assert FileStore(settings(copy), stored(copy)[name].parents[1].name).holds(name)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"store": "s3://bucket"}, "needs CASEWRIGHT_STORE_ACCESS_KEY"),
        ({"store": "gs://bucket"}, "must be a folder, or look like"),
        ({"store": "s3://key:secret@bucket"}, "must be a folder, or look like"),
        ({"store_endpoint": "http://127.0.0.1:9"}, "needs CASEWRIGHT_STORE=s3"),
    ],
)
def test_a_store_that_is_half_named_is_refused(given, named):
    with pytest.raises(Refusal, match=named):
        load(Settings, **given)
