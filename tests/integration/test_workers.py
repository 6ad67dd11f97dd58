"""A large file is worked on in another process, and other cases go on meanwhile."""

import asyncio
import gc
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from casewright_core import sacm
from casewright_core.refusal import Refusal
from casewright_materializer import bulk
from casewright_materializer.workers import HEAVY, LARGE, Workers
from tests.integration.in_process import Services


@pytest.fixture
def workers():
    with closing(Workers(1)) as running:
        yield running


async def test_small_work_goes_on_while_a_worker_is_held_up(workers, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    held_up = asyncio.create_task(workers.run(LARGE, pipe.read_bytes))
    with await asyncio.to_thread(pipe.open, "wb") as feed:
        assert await workers.run(LARGE - 1, os.getpid) == os.getpid()
        assert not held_up.done()
        assert workers.would_wait(LARGE)
        feed.write(b"at last")
    assert await held_up == b"at last"
    assert await workers.run(LARGE, os.getpid) != os.getpid()


async def test_small_work_goes_on_however_many_workers_are_held_up(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "_THREADS", ThreadPoolExecutor(1))
    os.mkfifo(pipe := tmp_path / "pipe")
    with closing(Workers(1)) as workers:
        held_up = asyncio.create_task(workers.run(LARGE, pipe.read_bytes))
        with await asyncio.to_thread(pipe.open, "wb"):
            assert gc.isenabled()
            assert await workers.run(0, os.getpid) == os.getpid()
        assert await held_up == b""


async def test_a_worker_whose_job_was_cancelled_is_given_no_other(workers):
    first, began, release = await workers.run(LARGE, os.getpid), Event(), Event()
    job = asyncio.create_task(workers.follow(LARGE, list, lambda _: (began.set(), release.wait())))
    await asyncio.to_thread(began.wait)
    job.cancel()
    await asyncio.wait([job])
    release.set()
    assert await workers.run(LARGE, os.getpid) != first


async def test_a_worker_serves_on_until_it_has_had_heavy_work(workers):
    first = await workers.run(LARGE, os.getpid)
    assert not workers.would_wait(LARGE)
    assert await workers.run(HEAVY, os.getpid) == first
    assert await workers.run(LARGE, os.getpid) != first


async def test_a_refusal_comes_back_whole_and_a_death_is_named(workers):
    with pytest.raises(Refusal) as refused:
        await workers.run(LARGE, sacm.read, b"<a>\n<b></a>")
    assert (refused.value.code, refused.value.facts) == ("unreadable-file", {"line": 2})
    with pytest.raises(Refusal, match="ended early"):
        await workers.run(LARGE, os._exit, 9)
    with pytest.raises(RuntimeError, match="ValueError in a worker") as failed:
        await workers.run(LARGE, int, "words of the case")
    assert "words of the case" not in str(failed.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<!DOCTYPE a []><a/>" + b" " * LARGE, "DTD"), (b"<claim/>" * 250_001, "250,000")],
    ids=["dtd", "elements"],
)
def test_a_large_file_past_the_limits_waits_for_no_worker(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(Workers, "would_wait", lambda *_: True)
    monkeypatch.delattr(Workers, "follow")
    (tmp_path / "case.xml").write_bytes(content)
    with Services(tmp_path / "data") as services, pytest.raises(Refusal, match=cause):
        services.import_case(tmp_path / "case.xml")
