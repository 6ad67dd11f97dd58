"""A loopback server that speaks a provider's protocol, and says what the test tells it to."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROTOCOLS = ("openai", "anthropic", "openai-compatible")
KEY = "sk-test-5ecre7-0f-th3-0perat0r"
MODEL = "scripted-1"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        """As a preview shows it."""
        *system, user = self.body["messages"]
        if self.path == "/v1/messages":
            instructions, form = self.body["system"], self.body["output_config"]["format"]
        else:
            instructions, form = system[0]["content"], self.body["response_format"]["json_schema"]
        schema = form["schema"]
        return {"instructions": instructions, "content": user["content"], "answer_schema": schema}

    @property
    def element(self):
        return json.loads(self.prompt["content"])["element"]["id"]

    def asks(self, guideline):
        return f"\n{guideline}: " in self.prompt["instructions"]


@dataclass
class Says:
    text: str
    ending: str = "finished"


@dataclass
class Responds:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, **headers):
    return Responds(status, {"type": "error", "error": {"message": message}}, headers)


def finding(guideline, element, *operations, rationale="It can be read in two ways."):
    stated = {"guideline": guideline, "element": element, "rationale": rationale}
    return stated | {"operations": operations}


def answer(*findings):
    return Says(json.dumps({"findings": findings}))


class ScriptedModel:
    """`script` maps what was received to Says or Responds. While `gate` is clear, answers wait."""

    def __init__(self, protocol):
        self.protocol = protocol
        self.gate = threading.Event()
        self.reset()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.url += "" if protocol == "anthropic" else "/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.received = []
        self.script = lambda _: answer()
        self.gate.set()

    def finds(self, *findings):
        """Gives each finding to the requests that ask about its guideline."""
        self.script = lambda asked: answer(*(f for f in findings if asked.asks(f["guideline"])))

    def settings(self):
        return {
            "ai_provider": self.protocol,
            "ai_model": MODEL,
            "ai_base_url": self.url,
            "ai_api_key": KEY,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        received = Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        model.received.append(received)
        model.gate.wait()
        said = model.script(received)
        if isinstance(said, Says):
            said = Responds(200, (_message if model.protocol == "anthropic" else _completion)(said))
        is_page = isinstance(said.body, str)
        content = (said.body if is_page else json.dumps(said.body)).encode()
        headers = {"content-type": "text/html" if is_page else "application/json"}
        # The caller may have given up.
        with suppress(ConnectionError):
            self.send_response(said.status)
            for name, value in (headers | said.headers | {"content-length": len(content)}).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def _completion(said):
    message = {"role": "assistant", "content": None, "refusal": None}
    message["refusal" if said.ending == "refused" else "content"] = said.text
    reason = "length" if said.ending == "truncated" else "stop"
    choice = {"index": 0, "message": message, "finish_reason": reason}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 0,
        "model": MODEL,
        "choices": [choice],
    }


def _message(said):
    reasons = {"finished": "end_turn", "truncated": "max_tokens", "refused": "refusal"}
    reasons["abandoned"] = "schema_enforcement_failed"
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": [{"type": "text", "text": said.text}],
        "stop_reason": reasons[said.ending],
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }
