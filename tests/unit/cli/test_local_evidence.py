"""From a location to the files on this machine, and to one digest."""

import hashlib
import os
import unicodedata

import pytest

from casewright.client.evidence import LocalEvidence
from casewright_core.refusal import Refusal


def tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return LocalEvidence(root)


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("location", "text"),
    [
        ("r/stop%20trial.txt", "stop"),
        ("r\\stop trial.txt#page=2", "stop"),
        ("r/100%20.txt", "literal"),
        ("r/Pr%C3%BCfung.txt", "test"),
    ],
)
def test_a_location_is_read_as_a_link_would_be(tmp_path, location, text):
    decomposed = unicodedata.normalize("NFD", "r/Prüfung.txt")
    local = tree(
        tmp_path, {"r/stop trial.txt": "stop", "r/100%20.txt": "literal", decomposed: "test"}
    )
    assert local.item(location).digest == f"sha256:{sha(text)}"


def test_a_folder_has_one_digest_on_every_platform(tmp_path):
    files = {"r/b.txt": "b", "r/Z/é.txt": "e", "r/a.txt": "a"}
    as_on_a_mac = {unicodedata.normalize("NFD", name): text for name, text in files.items()}
    litter = {"r/.DS_Store": "x", "r/Z/Thumbs.db": "x", "r/._a.txt": "x", "r/.git/HEAD": "x"}
    listing = f"casewright folder 1\n{sha('e')}  Z/é.txt\n{sha('a')}  a.txt\n{sha('b')}  b.txt\n"
    for place, written in (("linux", files), ("mac", as_on_a_mac | litter)):
        local = tree(tmp_path / place, written)
        found = {local.item(each).digest for each in ("r", "r/", "r\\", "r/**", "r/**/*.txt")}
        assert found == {f"sha256:{sha(listing)}"}


@pytest.mark.parametrize(
    ("glob", "paths"),
    [
        ("r/*.xml", ["a.xml", "b[1].xml"]),
        ("r/?.xml", ["a.xml"]),
        ("r/*[1].xml", ["b[1].xml"]),
        ("*/*/*.xml", ["r/deep/c.xml"]),
        ("r/**/*.xml", ["a.xml", "b[1].xml", "deep/c.xml"]),
    ],
)
def test_a_glob_covers_what_it_matches(tmp_path, glob, paths):
    local = tree(tmp_path, dict.fromkeys(["r/a.xml", "r/b[1].xml", "r/a.txt", "r/deep/c.xml"], ""))
    assert [file.path for file in local.item(glob).files] == paths


@pytest.mark.parametrize(
    ("location", "words"),
    [
        ("../secret", "outside"),
        ("%2e%2e/secret", "outside"),
        ("../*", "outside"),
        ("linked", "outside"),
        ("looped", "link to another folder"),
        ("piped", "no ordinary file"),
        ("linked/*.xml", "covers no file"),
        ("absent", "no such file"),
        ("a%00b", "leads nowhere"),
    ],
)
def test_what_cannot_be_hashed_is_named_without_a_path_of_this_machine(tmp_path, location, words):
    root = tmp_path / "root"
    tree(tmp_path, {"secret": "key", "root/linked/a": "", "root/looped/a": "", "root/piped/a": ""})
    (root / "linked" / "b").symlink_to(tmp_path / "secret")
    (root / "looped" / "b").symlink_to(root / "looped")
    os.mkfifo(root / "piped" / "b")
    with pytest.raises(Refusal, match=words) as refused:
        LocalEvidence(root).item(location)
    assert str(tmp_path) not in refused.value.detail
