"""Whether a case holds exactly what its callers were told."""

import json
import subprocess

from casewright_core.digests import digest
from tests.integration.clients import ok
from tests.integration.processes import CASEWRIGHT, environment


def listed(case, path, **params):
    page = case.get(path, limit=1000, **params)
    yield from page["items"]
    while page["next_cursor"]:
        page = case.get(path, limit=1000, cursor=page["next_cursor"], **params)
        yield from page["items"]


def claims(case, view):
    texts = [element["text"] for element in listed(case, "elements", view=view)]
    texts += (register["name"] for register in listed(case, "registers", view=view))
    return sorted(text for text in texts if text.startswith("Campaign "))


def reckon(case, ledgers, folder):
    staged = {group: text for ledger in ledgers for group, text in ledger.staged.items()}
    edited = [text for ledger in ledgers for text in ledger.edited]
    versions = [version for ledger in ledgers for version in ledger.versions]
    promoted = [group for groups, _ in versions for group in groups]

    # Equal lists: nothing is lost, nothing doubled, and nothing refused has been kept.
    assert claims(case, "working") == sorted([*staged.values(), *edited])
    assert claims(case, "accepted") == sorted([*(staged[group] for group in promoted), *edited])
    assert case.revision() == sum(ledger.acknowledged for ledger in ledgers)
    left = {group["id"]: group["state"] for group in case.get("draft")["groups"]}
    assert left == dict.fromkeys(staged.keys() - set(promoted), "ready")

    receipts = sorted((receipt for _, receipt in versions), key=lambda receipt: receipt["version"])
    history = list(listed(case, "history"))
    assert [entry["receipt"] for entry in history if entry["receipt"]] == receipts
    assert case.get()["accepted_version"] == len(receipts) + 1
    for receipt in receipts:
        assert digest(case.export(version=receipt["version"])) == receipt["result_digest"]

    threads = sorted(text for ledger in ledgers for text in ledger.threads)
    assert sorted(thread["text"] for thread in listed(case, "comments")) == threads
    audited = [json.dumps(entry) for entry in history]
    for text in (*threads, *(text for ledger in ledgers for text in ledger.verdicts)):
        assert sum(text in entry for entry in audited) == 1, text
    for id, content in (file for ledger in ledgers for file in ledger.files.items()):
        assert case.request("GET", f"files/{id}").content == content
    verify(case, folder)


def verify(case, folder, public_key=None):
    """By the command, against the server's key unless another is given."""
    bundle, key = folder / f"{case.id}.zip", folder / "public-key.pem"
    bundle.write_bytes(case.request("GET", "bundle").content)
    key.write_text(public_key or ok(case.client.http.get("/signing-key"))["public_key"])
    command = [CASEWRIGHT, "verify", bundle, "--public-key", key]
    verified = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert verified.returncode == 0, verified.stdout + verified.stderr
