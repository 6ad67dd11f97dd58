"""The submission package, and the keys that it is verified with."""

import io
import json
import zipfile
from importlib.resources import files

import pytest

from casewright_core.approval.archive import Altered
from casewright_core.approval.bundle import verify
from casewright_core.digests import digest
from casewright_core.evidence.folders import write_listing
from tests.integration import forked
from tests.integration.assessing import accept_branch, name_baseline, sign_off, unzipped, zipped
from tests.integration.clients import ok
from tests.integration.modes import embedded_only, hosted_only
from tests.integration.observing import promote, ready, refusal
from tests.integration.processes import environment
from tests.integration.writing import ROBOT, claim, evidence, junit, operation, reword, solution
from tests.unit.report.reading import words_of

LOGO = files("casewright.demo").joinpath("evidence/surveys/SS-B.png").read_bytes()
REPORT, SECRET = junit(dry="pass"), b"The supplier's own figures"


@pytest.fixture
def case(stack):
    """Version 3 is named. `vermilion` is only in version 2, and `turquoise` in none up to 3."""
    case = stack.person().import_case(ROBOT)
    promote(case, reword("Sn1", "Trials of vermilion"), evidence(digest=case.upload(b"vermilion")))
    members = {"a/Run.txt": case.upload(b"one"), "a/run.txt": case.upload(b"two")}
    promote(
        case,
        reword("Sn1", "Braking trials"),
        evidence(digest=case.upload(REPORT, "../con.xml")),
        solution("Figures", "G4", digest=case.upload(SECRET, "figures.txt")),
        solution("Runs", "G4", digest=case.upload(write_listing(members), "runs/*")),
        operation(
            "SetFrontMatter", document_number="SC-7", scope="Indoors", logo=case.upload(LOGO)
        ),
    )
    name_baseline(case, "Submitted")
    return case


def key_of(stack):
    return ok(stack.anonymous().http.get("/signing-key"))["public_key"].encode()


def all_words(held):
    texts = (
        words_of(c) if name == "report.pdf" else c.decode(errors="replace")
        for name, c in held.items()
    )
    return "".join(texts)


@hosted_only
def test_a_package_holds_one_version_with_its_evidence_and_nothing_of_the_team(stack, case):
    assessor = case.add_member(stack.person(), "assessor")
    accept_branch(assessor, "G1")
    ok(sign_off(assessor, "Submitted"))
    ready(case, claim("Later turquoise"), title="turquoise")
    case.apply(case.plan())
    ready(case, solution("Drafted turquoise", "G4", digest=case.upload(b"turquoise")))
    ok(case.request("POST", "comments", json={"subject_id": "G1", "text": "turquoise"}))

    response = case.request(
        "GET", "export", params={"format": "package", "at_baseline": "Submitted"}
    )
    held = unzipped(response.content)
    assert 0.8 < int(response.headers["casewright-expected-bytes"]) / len(response.content) < 1.25
    assert held["case.sacm.xml"] == case.export(version=3)
    evidence_files = {
        name.split("/", 2)[-1]: c
        for name, c in held.items()
        if name.count("/") > 1 and "evidence/" in name
    }
    assert evidence_files == {
        "_con.xml": REPORT,
        "figures.txt": SECRET,
        "a/Run.txt": b"one",
        "1/a/run.txt": b"two",
    }
    assert "turquoise" not in all_words(held)
    assert b"vermilion" in held["trail/versions/2.xml"]
    for word in ("SC-7", "Indoors", "It is adequate.", 'alt="Logo"'):
        assert word in held["index.html"].decode()
    verified = verify(io.BytesIO(response.content), key_of(stack))
    assert (verified.package.version, verified.versions, len(verified.sign_offs)) == (3, 4, 1)
    assert list(verified.package.withheld) == ["trail/versions/4.xml", "trail/versions/4.ids.json"]

    listed = assessor.get("package", at_baseline="Submitted")
    assert [(f["name"], len(f["members"])) for f in listed["files"]][1:] == [
        ("figures.txt", 0),
        ("*", 2),
    ]
    assert (listed["earlier_versions"], listed["later_versions"]) == (2, 1)


@embedded_only
def test_what_is_withheld_is_listed_by_digest_and_appears_nowhere(stack, case):
    [suspect] = case.get("impact", element="G3")["items"]
    assert "vermilion" in str(suspect)
    ok(
        case.request(
            "POST",
            "impact/clear",
            json={"claims": {"G3": suspect["digest"]}, "reason": "vermilion"},
        )
    )
    content = case.export(
        format="package", withhold=f"history, {digest(SECRET)[7:19]},{digest(b'two')}"
    )
    held = unzipped(content)
    assert not [word for word in ("vermilion", "supplier") if word in all_words(held)]
    assert "Withheld from this package" in held["index.html"].decode()
    withheld = verify(io.BytesIO(content), key_of(stack)).package.withheld
    assert {digest(SECRET), digest(b"two"), digest(case.export(version=2))} < set(withheld.values())
    for asked in (
        {"withhold": "figures.txt"},
        {"withhold": "history", "baseline": "Submitted"},
        {"branch": "G2"},
    ):
        refusal(
            case.request("GET", "export", params={"format": "package", **asked}),
            422,
            "invalid-request",
        )


@embedded_only
def test_verify_names_each_altered_missing_and_added_file(stack, case, tmp_path):
    content, key = case.export(format="package", withhold="history"), key_of(stack)
    held = unzipped(content)
    for name in held:
        for changed in (
            held | {name: held[name][:-2] + b"x\n"},
            {n: c for n, c in held.items() if n != name},
        ):
            with pytest.raises(Altered, match=name):
                verify(zipped(changed), key)
    manifest = json.loads(held["manifest.json"])
    manifest["package"]["files"]["report.pdf"] = digest(b"forged")
    with pytest.raises(Altered, match="not signed"):
        verify(zipped(held | {"report.pdf": b"forged", "manifest.json": json.dumps(manifest)}), key)
    with zipfile.ZipFile(twice := zipped(held), "a") as archive, pytest.warns(match="Duplicate"):
        archive.writestr("index.html", held["index.html"])
    with pytest.raises(Altered, match=r"'index\.html' was added"):
        verify(twice, key)

    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    assert (
        "Withheld: trail/versions/2.xml" in forked.run("verify", tmp_path, env=environment()).stdout
    )
    (tmp_path / "report.pdf").write_bytes(b"Other")
    (tmp_path / "case.sacm.xml").unlink()
    (tmp_path / "evidence" / "more.txt").touch()
    done = forked.run("verify", tmp_path, env=environment())
    assert (done.returncode, sorted(done.stdout.splitlines())) == (
        1,
        [
            "Altered: 'evidence/more.txt' was added to the package.",
            "Altered: case.sacm.xml is missing.",
            "Altered: report.pdf was altered.",
        ],
    )


def test_a_key_is_rotated_while_the_server_runs_and_a_lost_one_leaves_a_break(
    start_stack, mode, tmp_path
):
    stack = start_stack(mode)
    case = stack.admin.import_case(ROBOT)

    def run(*arguments):
        return forked.run(
            *arguments,
            env=environment(CASEWRIGHT_DATA=stack.data, CASEWRIGHT_DATABASE=stack.database),
        )

    def verified_with(key):
        (tmp_path / "key.pem").write_bytes(key)
        (tmp_path / "case.zip").write_bytes(case.request("GET", "bundle").content)
        done = run("verify", tmp_path / "case.zip", "--public-key", tmp_path / "key.pem")
        return done.returncode, done.stdout

    promote(case, claim("Signed with the first"))
    first, old = key_of(stack), (stack.data / "signing-key.pem").read_bytes()
    assert "not lost" in run("rotate-key", "--lost").stderr
    assert run("rotate-key").returncode == 0
    promote(case, claim("Signed with the second"))
    second = key_of(stack)
    for status, said in map(verified_with, (first, second)):
        assert (status, "handed over" in said, first == second) == (0, True, False)

    # The retired key signs nothing more.
    (stack.data / "signing-key.pem").write_bytes(old)
    assert (
        "rotate-key --lost"
        in refusal(case.request("GET", "bundle"), 500, "internal-error")["next_action"]
    )
    (stack.data / "signing-key.pem").unlink()
    assert "--lost" in run("rotate-key").stderr
    assert run("rotate-key", "--lost").returncode == 0
    promote(case, claim("Signed with the third"))
    status, said = verified_with(first)
    assert (status, said.startswith("Not verified: There is a break")) == (1, True)
    status, said = verified_with(key_of(stack))
    assert (status, "4 versions" in said, "Note: There is a break" in said) == (0, True, True)
