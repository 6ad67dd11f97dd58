"""Plain keep-alive clients of both edges, which add next to nothing to what they time."""

import itertools
import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.benchmarks.timing import timed

CURRENT, OLDER = "2026-07-28", "2025-11-25"
_META = {
    "io.modelcontextprotocol/protocolVersion": CURRENT,
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(problem)
        self.problem = problem


class Line:
    """One connection."""

    def __init__(self, port, token):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._headers["Accept"] = "application/json, text/event-stream"

    def close(self):
        """The next call connects afresh."""
        self._connection.close()

    def send(self, method, path, body=None, headers=None):
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        self._connection.request(method, path, body, self._headers | (headers or {}))
        response = self._connection.getresponse()
        answer = json.loads(response.read())
        if response.status >= 400:
            raise Refused(answer)
        return answer


class Rest(Line):
    def __init__(self, stack, token):
        super().__init__(stack.port, token)

    def get(self, case_id, path, **query):
        return self.send("GET", f"/api/v1/cases/{case_id}/{path}?{urlencode(query)}")

    def upload(self, content):
        """The seconds until the case is stored and its findings can be read, and the case."""
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="case.xml"\r\n\r\n'
        # Joining them would hold up this process's other clients.
        body = [head, content, b"\r\n--edge--\r\n"]
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        kind["Content-Length"] = sum(map(len, body))

        def work():
            created = self.send("POST", "/api/v1/cases", body, kind)
            self.get(created["id"], "findings")
            return created

        return timed(work)

    def revise(self, case_id, group_id, **body):
        path = f"draft/groups/{group_id}/operations" if group_id else "draft/groups"
        return self.send("POST", f"/api/v1/cases/{case_id}/{path}", body)

    def status(self, case_id):
        return self.get(case_id, "draft")


class Mcp(Line):
    def __init__(self, stack, token, protocol=CURRENT):
        super().__init__(stack.mcp_port, token)
        self._headers |= {"MCP-Protocol-Version": protocol, "Mcp-Method": "tools/call"}
        self._envelope = {"_meta": _META} if protocol == CURRENT else {}
        self._numbers = itertools.count(1)

    def call(self, tool, **arguments):
        request = {"jsonrpc": "2.0", "id": next(self._numbers), "method": "tools/call"}
        request["params"] = {"name": tool, "arguments": arguments} | self._envelope
        result = self.send("POST", "/mcp", request, {"Mcp-Name": tool})["result"]
        if result.get("isError"):
            raise Refused(json.loads(result["content"][0]["text"]))
        return result["structuredContent"]

    def revise(self, case_id, group_id, **body):
        if group_id:
            return self.call("stage_operations", case_id=case_id, group_id=group_id, **body)
        return self.call("begin_change_group", case_id=case_id, **body)

    def status(self, case_id):
        return self.call("get_draft_status", case_id=case_id)


class Author:
    """Stages in a group of its own, through either edge, with a key on every call."""

    _keys = itertools.count()

    def __init__(self, line, case_id):
        self.line, self.case_id, self.group_id = line, case_id, None
        self.reread()

    def reread(self):
        self.revision = self.line.status(self.case_id)["working_revision"]

    def arguments(self, operations):
        key = f"key-{next(self._keys)}"
        at = {"expected_working_revision": self.revision, "idempotency_key": key}
        return at | {"operations": operations} | ({} if self.group_id else {"title": key})

    def stage(self, *operations, **more):
        staged = self.line.revise(self.case_id, self.group_id, **self.arguments(operations), **more)
        self.revision, self.group_id = staged["working_revision"], staged["group_id"]
        return staged
