"""One review by a real model: `python -m tests.local_model.review MODEL.gguf [ELEMENT ...]`.

Starts llama-server from PATH and a Casewright, both on loopback, and prints the run.
"""

import json
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

from tests.integration.processes import Process, free_port, wait_until
from tests.integration.reviewing import ended, preview, start
from tests.integration.stack import Stack
from tests.integration.writing import ROBOT, reword

FAULTY = "The robot is safe and reliable because it has a world-class scanner."


def is_loaded(server, url):
    assert server.popen.poll() is None, server.output()
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", trust_env=False).is_success


def main(model, elements):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = ["llama-server", "--model", model.resolve(), "--host", "127.0.0.1", "--port", port]
    command += ["--threads", 1, "--threads-batch", 1, "--parallel", 1, "--ctx-size", 8_192]
    command += ["--seed", 1]
    settings = {
        "CASEWRIGHT_AI_PROVIDER": "openai-compatible",
        "CASEWRIGHT_AI_MODEL": model.stem,
        "CASEWRIGHT_AI_BASE_URL": f"{url}/v1",
        "CASEWRIGHT_AI_MAX_TOKENS": 600,
        "CASEWRIGHT_AI_TIMEOUT_SECONDS": 600,
        "CASEWRIGHT_REVIEW_CONCURRENCY": 1,
    }
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        server = Process(command, folder / "llama.log").start()
        running.callback(server.stop)
        wait_until(lambda: is_loaded(server, url), "the model to load")
        case = running.enter_context(Stack(folder, "embedded", settings)).admin.import_case(ROBOT)
        case.consent(mcp=False, ai_review=True)
        case.stage(reword("G2", FAULTY))
        accepted, began = case.export(), time.monotonic()
        review = ended(case, start(case, preview(case, elements=elements)), seconds=3_600)
        print(json.dumps(review, indent=2, ensure_ascii=False))
        print(f"{review['state']} after {time.monotonic() - began:.0f} s")
        assert case.export() == accepted
        return review["state"] not in ("completed", "incomplete")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:] or ["G2", "Sn1"]))
