"""Evidence files: who gets them, how they travel, and how long they stay."""

import io
import random
import socket
from datetime import timedelta

import pytest

from casewright_core.digests import digest
from casewright_core.evidence.folders import write_listing
from casewright_core.limits import MAX_EVIDENCE_BYTES
from casewright_core.refusal import Refusal
from casewright_owner import backups
from casewright_owner.kernel import timers
from casewright_owner.settings import Settings
from casewright_wire.messages import drafts
from casewright_wire.messages import evidence as messages
from casewright_wire.messages.files import PIECE_BYTES
from tests.integration.clients import ok
from tests.integration.databases import KINDS, new_database
from tests.integration.in_process import Services
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready, refusal
from tests.integration.processes import wait_until
from tests.integration.storage.stores import another_owner, stored
from tests.integration.writing import ROBOT, evidence, junit, solution


@pytest.fixture
def case(stack):
    return stack.person("admin").import_case(ROBOT)


def test_an_assessor_gets_only_what_an_accepted_version_names(stack, case):
    def gets(viewer, digest):
        codes = {
            viewer.request("GET", f"files/{digest}{p}").status_code
            for p in ("", "/about", "/contents")
        }
        assert codes in ({200}, {404})
        return codes == {200}

    assessor, other = case.add_member(stack.person(), "assessor"), case.client.import_case(ROBOT)
    first, passing, second, late = (f"Issue {n} of {case.id}".encode() for n in range(4))
    answer = ok(case.request("POST", "files", files={"file": ("C:\\trials\\Prüfung.txt", first)}))
    assert answer == {
        "digest": digest(first),
        "name": "Prüfung.txt",
        "size": len(first),
        "kind": "text",
    }
    group = ready(case, evidence(digest=digest(first)))["group_id"]
    assert [gets(each, digest(first)) for each in (case, assessor, other)] == [True, False, False]
    case.apply(case.plan(groups=[group]))
    promote(case, evidence(digest=case.upload(passing)), evidence(digest=case.upload(second)))
    assert [gets(assessor, digest(each)) for each in (first, passing, second)] == [
        True,
        False,
        True,
    ]

    promote(other, evidence(digest=digest(first)))
    assert not gets(other, digest(first))
    promote(case, evidence("C1", digest=digest(late)), solution("Trials", "G2"))
    held = [{e["id"]: e["holding"] for e in assessor.get("evidence")["items"]}]
    case.upload(late)
    held.append({e["id"]: e["holding"] for e in assessor.get("evidence")["items"]})
    assert held == [{"Sn1": "file", "Sn2": "nothing", "C1": c} for c in ("reference", "file")]
    issues = assessor.get("evidence/Sn1/history")["items"]
    assert [(each["accepted_version"], each["file"]["size"]) for each in issues] == [
        (3, len(second)),
        (2, len(first)),
    ]


@pytest.mark.parametrize("size", [0, PIECE_BYTES, 2 * PIECE_BYTES + 1])
def test_a_file_comes_back_whole_and_only_as_an_attachment(case, size):
    content = (b"<script>" + random.Random(size).randbytes(size))[:size]
    response = case.request("GET", f"files/{case.upload(content, 'page.html')}")
    assert (digest(response.content), response.headers["content-length"]) == (
        digest(content),
        str(size),
    )
    assert response.headers["content-type"] == "application/octet-stream"
    assert response.headers["content-disposition"].startswith('attachment; filename="page.html"')
    assert response.headers["x-content-type-options"] == "nosniff"


def begin_upload(stack, case, length):
    client = socket.create_connection(("127.0.0.1", stack.port))
    head = (
        f"POST /api/v1/cases/{case.id}/files HTTP/1.1\r\nHost: here\r\nContent-Length: {length}\r\n"
        f"Authorization: Bearer {case.client.token('personal')}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    )
    client.sendall(head.encode())
    return client


@embedded_only
def test_an_upload_that_is_cut_or_refused_leaves_nothing(stack, case):
    def waiting():
        return list(stack.data.glob(f"files/*/incoming/{case.id}*"))

    before = stored(stack)
    with begin_upload(stack, case, 3 * PIECE_BYTES) as client:
        client.sendall(bytes(2 * PIECE_BYTES))
        wait_until(waiting, "a piece to be held")
    wait_until(lambda: not waiting(), "the pieces to be deleted")
    with begin_upload(stack, case, 2 * MAX_EVIDENCE_BYTES) as client:
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    unended = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhalf'
    for body in (
        {"content": unended, "headers": {"Content-Type": "multipart/form-data; boundary=b"}},
        {"files": [("file", ("a", bytes(2 * PIECE_BYTES))), ("file", ("b", b""))]},
        {"files": {"report": ("a", b"")}},
        {"json": {}},
    ):
        refusal(case.request("POST", "files", **body), 422, "invalid-request")
    assert (waiting(), stored(stack)) == ([], before)


@embedded_only
def test_damage_is_never_taken_for_the_file_and_uploading_mends_it(stack, case):
    for size in (1_000, 2 * PIECE_BYTES):
        content = random.Random(case.id).randbytes(size)
        known = case.upload(content)
        path, address = stored(stack)[known], f"files/{known}"
        packed = bytearray(path.read_bytes())
        packed[-100] ^= 1
        path.write_bytes(packed)
        if size < PIECE_BYTES:
            assert (
                "damaged" in refusal(case.request("GET", address), 500, "internal-error")["detail"]
            )
        else:
            with pytest.raises(Exception, match="without sending complete message body"):
                case.request("GET", address)
        assert case.request("GET", f"files/{case.upload(content)}").content == content


@embedded_only
async def test_an_agent_reads_text_in_parts_and_only_with_consent(stack, case):
    text = "Prüfung bestanden. " * 800
    notes, scan = case.upload(text.encode("utf-16"), "notes.txt"), case.upload(b"%PDF-1.7", "a.pdf")
    listing = write_listing({"notes.txt": notes, "scans/a.pdf": scan})
    absent = case.request(
        "POST", "files", files={"file": ("r", write_listing({"b": digest(b"b")}))}
    )
    assert "lacks: b" in refusal(absent, 422, "invalid-request")["detail"]
    async with stack.mcp(case.client.token()) as agent:
        asked = {"case_id": case.id, "digest": notes}
        assert (await agent.refused("read_evidence", **asked))["code"] == "consent-required"
        case.consent(mcp=True)
        first = await agent.call("read_evidence", **asked)
        rest = await agent.call("read_evidence", **asked, offset=first["next_offset"])
        assert (first["text"] + rest["text"], rest["next_offset"]) == (text, None)
        folder = await agent.call("read_evidence", case_id=case.id, digest=case.upload(listing))
        assert [(m["path"], m["kind"]) for m in folder["members"]] == [
            ("notes.txt", "text"),
            ("scans/a.pdf", "pdf"),
        ]
        refused = await agent.refused("read_evidence", case_id=case.id, digest=scan)
        assert refused["detail"] == "a.pdf is not a text file."


def upload(case, content):
    fields = {"upload_id": "0" * 32, "name": "a", "count": 0, "rest": content}
    return case.call(messages.FinishUpload, digest=digest(content), **fields).digest


@pytest.mark.parametrize("kind", KINDS)
def test_only_what_nothing_names_is_pruned_and_a_backup_holds_the_rest(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(timers, "INTERVAL", timedelta(days=4))
    monkeypatch.setattr("casewright_owner.kernel.accounts.Caller.has_expired", lambda *_: False)
    monkeypatch.delitem(timers._JOBS, "credentials")
    with Services(tmp_path / "data", new_database(kind)) as site, another_owner(site) as replica:
        case = site.import_case(ROBOT)
        member, unnamed, rejected, staged = (upload(case, bytes([n])) for n in range(4))
        folder, report = upload(case, write_listing({"a": member})), upload(case, junit(dry="pass"))
        for each in (folder, report):
            case.ready(evidence(digest=each, criterion=""))
            case.apply(case.plan())
        case.revise(drafts.RejectGroup, group_id=case.ready(evidence(digest=rejected)))
        case.ready(evidence(digest=staged), evidence(digest=""))
        kept = []
        for _ in range(10):
            site.time += timers.INTERVAL
            site.run(timers.run_due(replica))
            kept.append({unnamed, rejected} & stored(site).keys())
        assert (kept[6], kept[-1]) == ({unnamed, rejected}, set())
        with pytest.raises(Refusal, match="has no file"):
            case.call(messages.DescribeFile, digest=unnamed)
        with pytest.raises(Refusal, match="damaged on its way"):
            case.call(
                messages.FinishUpload,
                upload_id="0" * 32,
                name="a",
                count=0,
                rest=b"guess",
                digest=digest(ROBOT.read_bytes()),
            )
        backups.write(site.settings, None, backup := io.BytesIO())
    restored = Settings(data=tmp_path / "restored")
    restored.data.mkdir()
    backups.restore(restored, io.BytesIO(backup.getvalue()), print)
    assert stored(restored).keys() >= {member, folder, report, staged}
