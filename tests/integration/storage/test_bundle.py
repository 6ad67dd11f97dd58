"""Verifying a real bundle names the first thing that was altered."""

import base64
import io
import json
import re
import zipfile
from itertools import pairwise

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import create_model

from casewright_core.approval import bundle, trail
from casewright_core.approval.archive import Altered
from casewright_core.approval.audit import AuditEntry, entry_hash
from casewright_core.approval.keys import public_pem
from casewright_core.approval.receipts import Receipt
from casewright_core.digests import digest
from casewright_core.drafts.groups import GroupRecord
from casewright_core.refusal import Refusal
from casewright_gate.keys import load_key
from casewright_gate.settings import Settings
from casewright_wire.messages import cases
from tests.integration.bundles import bundle_of
from tests.integration.in_process import Services
from tests.integration.writing import ROBOT, claim


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with Services(tmp_path_factory.mktemp("data")) as services:
        case = services.import_case(ROBOT)
        for text in ("The horn sounds", "ランプが点滅する"):
            case.ready(claim(text))
            case.apply(case.plan())
        case.call(cases.SetConsent, mcp=True)
        archive = zipfile.ZipFile(bundle_of(case))
        files = {name: archive.read(name) for name in archive.namelist()}
        return files, load_key(Settings(data=services.data))


def verified(files, key):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(name, content)
    return bundle.verify(buffer, public_pem(key.public_key()))


def test_an_untouched_bundle_verifies_against_its_key_alone(exported):
    assert (verified(*exported).versions, verified(*exported).entries) == (3, 4)
    with pytest.raises(Altered, match="not signed by the key"):
        verified(exported[0], Ed25519PrivateKey.generate())
    with pytest.raises(Refusal, match="not a zip"):
        bundle.verify(io.BytesIO(b"text"), None)


def test_it_still_verifies_once_its_records_have_gained_optional_fields(exported, monkeypatch):
    def grown(model, **fields):
        return create_model(model.__name__, __base__=model, later=(str | None, None), **fields)

    receipt = grown(Receipt)
    entry = grown(AuditEntry, receipt=(receipt | None, None), groups=(list[grown(GroupRecord)], []))
    for module, model in ((bundle, grown(bundle.Manifest)), (trail, receipt), (trail, entry)):
        monkeypatch.setattr(module, model.__name__, model)
    assert verified(*exported).versions == 3


@pytest.mark.parametrize("name", ["manifest.json", "receipts/2.json"])
def test_a_signature_covers_the_fields_that_have_their_default(exported, name):
    files, key = exported
    written = json.loads(files[name])
    del written["schema_version"]
    with pytest.raises(Altered, match=f"{name} is not signed"):
        verified(files | {name: json.dumps(written)}, key)


def test_a_later_format_is_unreadable_and_not_altered(exported):
    files, key = exported
    later = json.loads(files["manifest.json"]) | {"schema_version": 3, "witness": "Somebody"}
    del later["signature"]
    later["signature"] = base64.b64encode(key.sign(rfc8785.dumps(later))).decode()
    with pytest.raises(Refusal, match="has schema_version 3"):
        verified(files | {"manifest.json": json.dumps(later)}, key)


@pytest.mark.parametrize("name", ["manifest.json", "receipts/2.json", "log.jsonl"])
def test_a_later_format_cannot_be_feigned(exported, name):
    files, key = exported
    feigned = re.sub(rb'("schema_version": ?)1', rb"\g<1>2", files[name])
    with pytest.raises(Altered):
        verified(files | {name: feigned}, key)


def test_a_change_to_any_member_is_named(exported):
    files, key = exported
    assert len(files) == 11
    for name, content in files.items():
        middle = len(content) // 2
        flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
        for altered in (flipped, None):
            named = "Log entry|log.jsonl" if name == "log.jsonl" else name
            with pytest.raises(Altered, match=named):
                verified(files | {name: altered}, key)
    with pytest.raises(Altered, match=r"versions/4\.xml.* was added"):
        verified(files | {"versions/4.xml": b"<extra/>"}, key)


@pytest.mark.parametrize(
    ("kept", "named"),
    [([0, 1, 2], "not the log that was signed"), ([0, 2, 3], "entry 2"), ([0, 2, 1, 3], "entry 2")],
)
def test_entries_cannot_be_cut_off_dropped_or_swapped(exported, kept, named):
    files, key = exported
    lines = files["log.jsonl"].splitlines(keepends=True)
    with pytest.raises(Altered, match=named):
        verified(files | {"log.jsonl": b"".join(lines[n] for n in kept)}, key)


def reword_rationale(entry, versions):
    entry["groups"][0]["rationale"] = "Invented afterwards"


def change_approver(entry, versions):
    entry["approver"] = entry["actor"] = "someone-else"


def swap_version(entry, versions):
    versions[1] = (b"<another/>", {})
    entry["result_digest"] = digest(b"<another/>")


def misstate(field, value):
    return lambda entry, versions: entry.update({field: value})


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (reword_rationale, "groups"),
        (change_approver, "approver"),
        (swap_version, "result"),
        (misstate("sources", ["mcp"]), "sources"),
        (misstate("plan_digest", "sha256:0"), "plan"),
        (misstate("project_state_digest", "sha256:0"), "baseline"),
    ],
)
def test_history_rewritten_in_the_database_fails_on_its_receipt(exported, forge, named):
    """The chain is recomputed and the gate signs the export in good faith."""
    files, key = exported
    entries = [json.loads(line) for line in files["log.jsonl"].splitlines()]
    versions = [(files[f"versions/{n}.xml"], {}) for n in (1, 2, 3)]
    assert files["versions/1.ids.json"] == rfc8785.dumps({})
    forge(entries[1], versions)
    for previous, entry in pairwise(entries):
        entry["previous_hash"] = previous["hash"]
        entry["hash"] = entry_hash(entry)
    manifest = bundle.Manifest.model_validate_json(files["manifest.json"])
    manifest = manifest.model_copy(update={"head": entries[-1]["hash"]}).signed(key)
    forged = {
        "manifest.json": manifest.model_dump_json(),
        "log.jsonl": b"".join(rfc8785.dumps(entry) + b"\n" for entry in entries),
        "versions/2.xml": versions[1][0],
    }
    with pytest.raises(Altered, match=f"Log entry 2 differs in its {named}"):
        verified(files | forged, key)
