"""What fuzzing found, each cut down to its cause."""

import io
import zipfile
from random import Random

import pytest

from casewright_core.evidence.judging import judge
from casewright_core.refusal import Refusal
from tests.fuzz import mutating, targets


def _damaged(old, new):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in ("content.xml", "manifest.json", "é"):
            archive.writestr(name, "<a/>")
    return packed.getvalue().replace(old, new)


@pytest.mark.parametrize(
    ("reader", "content", "cause"),
    [
        ("case", b"- Claim G1: It holds (report\x01.pdf)", "U+0001"),
        ("case", b"id,parent,role,text,owner\nG1,,goal,It holds,A\x02", "U+0002"),
        ("case", b"<a:XMI><?xmlns?></a:XMI>", "prefix a"),
        ("table", _damaged(b"content.xml<a/>", b""), "damaged"),
        ("table", _damaged("é".encode(), b"\x80\x80"), "damaged"),
        ("bundle", _damaged("é".encode(), b"\x80\x80"), "not a zip"),
    ],
    ids=range(6),
)
def test_it_is_refused_with_its_cause(reader, content, cause):
    with pytest.raises(Refusal) as raised:
        targets.READERS[reader](content)
    assert (raised.value.code, cause in raised.value.detail) == ("unreadable-file", True)


def test_a_bundle_whose_member_lies_before_its_start_is_altered():
    with pytest.raises(targets.Altered, match="damaged"):
        targets.verify(io.BytesIO(_damaged(b"", b"")[60:]), None)


def test_half_a_surrogate_pair_in_sarif_is_an_unknown_result():
    assert judge("sarif:error", [("", rb'{"\ud800": 1}')]).result == "unknown"


@pytest.mark.parametrize("reader", targets.SEEDS, ids=lambda reader: reader.__name__)
def test_changed_files_are_read_or_refused(reader):
    chance, read = Random(1), 0
    for _ in range(60):
        content = mutating.mutated(chance.choice(targets.SEEDS[reader]), chance, bytes.swapcase)
        read += targets.read(reader.__name__, content)
    assert read > 0
