"""Callers that behave as the manual asks, and note what they were told."""

import json
import random
import time
from collections import Counter
from dataclasses import dataclass, field

import httpx

from tests.integration.clients import approval_of
from tests.integration.writing import claim, solution

HANG_SECONDS = 60


@dataclass
class Ledger:
    """What one caller was told about one case."""

    # The text of each claim, by the group that it was staged in.
    staged: dict = field(default_factory=dict)
    edited: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    submitted: list = field(default_factory=list)
    # (groups, receipt)
    versions: list = field(default_factory=list)
    # Those that raised the revision.
    acknowledged: int = 0
    # By digest.
    files: dict = field(default_factory=dict)
    threads: list = field(default_factory=list)
    verdicts: list = field(default_factory=list)
    calls: Counter = field(default_factory=Counter)
    longest: float = 0

    def writes(self):
        return self.acknowledged + len(self.threads) + len(self.verdicts)


class Caller:
    def __init__(self, case, seed):
        self.case, self.ledger = case, Ledger()
        self._random = random.Random(seed)

    def work(self, steps, stopping):
        while not stopping.wait(self._random.uniform(0, 0.4)):
            self._random.choice(steps)(self)

    def stage(self):
        text = self._text()
        self._submit(text, self._revise("draft/groups", title="Work", operations=[claim(text)]))

    def attach(self):
        text, content = self._text(), self._random.randbytes(2_000)
        file = self._until_answered("files", {"file": ("trial.bin", content)})
        self.ledger.files[file["digest"]] = content
        record = {"type": "SetEvidence", "element": "$s", "digest": file["digest"]}
        operations = [solution(text, "G2") | {"ref": "$s"}, record]
        self._submit(text, self._revise("draft/groups", title="Trial", operations=operations))

    def load_register(self):
        text, table = self._text(), ("log.csv", b"ID,Hazard\nH1,Fire\nH2,Flood")
        self._submit(text, self._revise("draft/registers", name=text, file=table))

    def judge(self):
        text, version = self._text(), self._until_answered("", None)["accepted_version"]
        verdict = {"element": "G3", "verdict": "conditional", "version": version, "note": text}
        answer = self._until_answered("verdicts", verdict | {"idempotency_key": text})
        assert "code" not in answer, answer
        self.ledger.verdicts.append(text)

    def raise_nonconformity(self):
        text = self._text()
        thread = {"subject_id": "G3", "text": text, "nonconformity": {"severity": "minor"}}
        answer = self._until_answered("comments", thread | {"idempotency_key": text})
        assert "code" not in answer, answer
        self.ledger.threads.append(text)

    def _submit(self, text, staged):
        if staged is None:
            self.ledger.refused.append(text)
            return
        group = staged["group_id"]
        self.ledger.staged[group] = text
        while self._revise(f"draft/groups/{group}/submit") is None:
            pass
        self.ledger.submitted.append(group)

    def edit(self):
        text, granted = self._text(), ["atomic-commit-approval", "accept-new-problems"]
        result = self._revise("edits", operations=[claim(text, "G2")], granted_approvals=granted)
        if result is None:
            self.ledger.refused.append(text)
        else:
            self.ledger.edited.append(text)
            self.ledger.versions.append(([], result["receipt"]))

    def promote(self):
        plan = self._until_answered("plans", {})
        if plan.get("code") == "nothing-to-promote":
            return
        assert "plan_digest" in plan, plan
        result = self._until_answered(f"plans/{plan['id']}/apply", approval_of(plan))
        codes = [diagnostic["code"] for diagnostic in result["diagnostics"]]
        assert result["passed"] or "plan-already-applied" in codes, result
        assert result["receipt"]["result_digest"] == plan["result_digest"]
        self.ledger.versions.append((plan["groups"], result["receipt"]))
        self.ledger.acknowledged += 1

    def _text(self):
        return f"Campaign {self._random.randbytes(6).hex()} {self._random.randbytes(6).hex()}"

    def _revise(self, path, **body):
        """None if it was refused for good."""
        body["expected_working_revision"] = self._until_answered("", None)["working_revision"]
        body["idempotency_key"] = self._random.randbytes(12).hex()
        answer = self._until_answered(path, body)
        if answer.get("code") == "stale-revision":
            return None
        assert "code" not in answer, answer
        assert answer["working_revision"] == body["expected_working_revision"] + 1, answer
        self.ledger.acknowledged += 1
        return answer

    def _until_answered(self, path, body):
        """Repeats the very same call for as long as its outcome is unknown, or a file is lost."""
        deadline = time.monotonic() + 3 * HANG_SECONDS
        while True:
            began = time.monotonic()
            try:
                answer = self._send(path, body)
            except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
                answer = {"code": "unavailable", "detail": repr(error)}
            self.ledger.longest = max(self.ledger.longest, time.monotonic() - began)
            unknown = answer.get("code") == "unavailable"
            harmed = "in the file store (sha256:" in answer.get("detail", "")
            self.ledger.calls[
                "unknown" if unknown else "harmed file" if harmed else "answered"
            ] += 1
            if not (unknown or harmed):
                assert "code" not in answer or answer["status"] < 500, answer
                return answer
            assert time.monotonic() < deadline, f"the server did not come back: {answer}"
            time.sleep(0.2)

    def _send(self, path, body):
        method = "GET" if body is None else "POST"
        sent = {"json": body}
        if body and "file" in body:
            fields = {name: value for name, value in body.items() if name != "file"}
            sent = {"files": {"file": body["file"]}, "data": fields}
        return self.case.request(method, path, timeout=HANG_SECONDS, **sent).json()


class Agent(Caller):
    """Stages over MCP. It writes its own requests, so that no client repeats one for it."""

    def __init__(self, case, seed, url, token):
        super().__init__(case, seed)
        self._url = url
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Accept": "application/json, text/event-stream",
        }

    def _send(self, path, body):
        if body is None:
            tool, body = "get_draft_status", {}
        elif path.endswith("/submit"):
            tool, body = "submit_change_group", body | {"group_id": path.split("/")[2]}
        else:
            tool = "begin_change_group"
        params = {"name": tool, "arguments": body | {"case_id": self.case.id}}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        response = self.case.client.http.post(
            self._url, json=message, headers=self._headers, timeout=HANG_SECONDS
        )
        if not response.is_success:
            return response.json()
        result = response.json()["result"]
        if result.get("isError"):
            return json.loads(result["content"][0]["text"])
        return result["structuredContent"]
