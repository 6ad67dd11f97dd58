"""A bundle is sent in parts, while its case goes on and its files may fail."""

import io

import pytest

from casewright.client import files
from casewright_core.approval import bundle
from casewright_core.refusal import Refusal
from casewright_web import bundles
from casewright_wire.messages.bundles import BeginBundle
from tests.integration.in_process import Services
from tests.integration.storage.stores import stored
from tests.integration.writing import ROBOT, claim


def test_it_ends_where_it_was_signed_and_is_never_finished_without_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr("casewright_wire.messages.bundles._ENTRIES_AT_ONCE", 2)
    with Services(tmp_path) as services:
        case, sent = services.import_case(ROBOT), io.BytesIO()

        def promote(text):
            case.ready(claim(text))
            return case.apply(case.plan()).receipt.result_digest

        async def download():
            async for piece in bundles.zipped(
                services.bus, case.message(BeginBundle).caller(), head
            ):
                sent.write(piece)

        promote("The horn sounds")
        last, head = promote("The lamp flashes"), case.call(BeginBundle)
        promote("Meanwhile")
        services.run(download())
        verified = bundle.verify(sent, None)
        assert (verified.versions, verified.entries) == (3, 3)

        stored(services)[last].unlink()
        sent = io.BytesIO()
        with pytest.raises(Refusal, match="version 3"):
            services.run(download())
        with pytest.raises(Refusal, match="not a zip"):
            bundle.verify(sent, None)


def test_a_download_that_breaks_off_replaces_nothing(tmp_path):
    def pieces():
        yield b"half"
        raise Refusal("unavailable", "It broke off.")

    earlier = tmp_path / "case.zip"
    earlier.write_bytes(b"whole")
    with pytest.raises(Refusal, match="broke off"):
        files.save(pieces(), earlier, "")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]
