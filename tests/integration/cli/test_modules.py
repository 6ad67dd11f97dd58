"""A gsn2x case of several files in folders, from import to revision."""

import io
import zipfile

from tests.integration.cli.test_cli import Terminal
from tests.integration.modes import embedded_only

FILES = {
    "index.yaml": "module: {name: Tram, uses: [brakes/main.yaml, doors/main.yaml]}\n"
    "G1: {text: The tram is safe, supportedBy: [G2, G3]}",
    "brakes/main.yaml": "G2: {text: It stops in 30 m}",
    "doors/main.yaml": "G3: {text: The doors stay shut}",
}


@embedded_only
def test_folders_are_kept_and_a_revision_takes_every_module(stack, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    person = stack.person()
    terminal = Terminal(tmp_path, person)
    terminal.run(
        "login", "--url", stack.web_url, "--with-token", answers=[person.token("personal")]
    )
    terminal.run("import", tmp_path / "index.yaml")
    [case] = person.cases()
    original = zipfile.ZipFile(io.BytesIO(case.export(format="original")))
    assert {name: original.read(name).decode() for name in original.namelist()} == FILES

    revised = [("file", (name, text.replace("30 m", "25 m"))) for name, text in FILES.items()]
    plan = case.request("POST", "plans", files=revised).json()
    assert [change["id"] for change in plan["changes"]] == ["G2"]
    now = {"base_version": 1, "expected_working_revision": case.revision()}
    assert len(case.request("POST", "draft/file", files=revised, data=now).json()["ids"]) == 1
