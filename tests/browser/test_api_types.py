import subprocess
import sys

from tests.browser.chromium import UI
from tests.integration.processes import environment


def test_the_committed_types_are_those_of_the_openapi_document(tmp_path):
    fresh = tmp_path / "schema.d.ts"
    command = ["npm", "run", "-s", "types", "--", fresh]
    subprocess.run(command, cwd=UI, env=environment(PYTHON=sys.executable), check=True)
    in_step = fresh.read_text() == (UI / "src/api/schema.d.ts").read_text()
    assert in_step, "The API has changed: run `npm run types` in services/web/ui."
