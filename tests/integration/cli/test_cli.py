"""The client commands, as the real executable against a real server."""

import io
import json
import os
import pty
import stat
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.integration import forked
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.processes import CASEWRIGHT, environment, free_port

FIXTURES = Path(__file__).parents[2] / "fixtures" / "sacm"
TOP = {"type": "CreateClaim", "ref": "$top", "text": "The lift never moves with a door open."}
HOSTILE = "[bold red]x[/] \x9b2J \u202egnp.exe :smile:"

# The commands see only HTTP, whose own tests run both ways.
pytestmark = embedded_only


class Terminal:
    """One person's terminal, with a configuration folder of its own."""

    def __init__(self, folder, person, **env):
        self.folder, self.person = folder, person
        self.env = {"HOME": folder, "XDG_CONFIG_HOME": folder, "NO_PROXY": "127.0.0.1"} | env

    def run(self, *arguments, answers=(), status=0, **env):
        typed, env = "".join(f"{answer}\n" for answer in answers), environment(**self.env | env)
        done = forked.run(*arguments, input=typed, env=env, cwd=self.folder, text=False)
        done.text = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == status, done.text
        assert "Traceback" not in done.text, done.text
        return done

    def start(self, *arguments, **streams):
        env = environment(**self.env, TERM="xterm", NO_COLOR=None)
        return subprocess.Popen([CASEWRIGHT, *arguments], env=env, cwd=self.folder, **streams)


@pytest.fixture
def terminal(stack, tmp_path):
    person = stack.person("approver")
    token = person.token("personal")
    return Terminal(tmp_path, person, CASEWRIGHT_URL=stack.web_url, CASEWRIGHT_TOKEN=token)


@pytest.fixture
def case(terminal):
    """With one ready group."""
    case = terminal.person.new_case("Lift")
    staged = case.stage(TOP, title="Door interlock")
    case.submit(staged)
    case.top, case.group = staged["created"]["$top"], staged["group_id"]
    return case


def test_login_stores_one_private_token_and_logout_revokes_it(stack, tmp_path):
    person = stack.person()
    terminal = Terminal(tmp_path, person)
    login = ("login", "--url", f"{stack.web_url}/")
    terminal.run(*login, answers=[person.username, "not the password"], status=2)
    assert not list(tmp_path.rglob("*.json"))
    terminal.run(*login, answers=[person.username, person.password])
    terminal.run("login", "--username", person.username, answers=[person.password])
    [stored] = tmp_path.rglob("*.json")
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert person.password not in stored.read_text()
    [token] = ok(person.http.get("/tokens"))["items"]
    assert (token["kind"], token["cases"], token["access"]) == ("personal", None, "draft")

    person.new_case("Lift")
    assert "Lift" in terminal.run("cases").text
    elsewhere = f"http://127.0.0.1:{free_port()}"
    assert "not logged in" in terminal.run("cases", CASEWRIGHT_URL=elsewhere, status=2).text
    terminal.run("logout")
    assert ok(person.http.get("/tokens"))["items"] == []
    assert token["id"] not in stored.read_text()


def test_a_wrong_address_or_token_is_explained(stack, terminal):
    for env, cause in (
        ({"CASEWRIGHT_URL": f"http://127.0.0.1:{free_port()}"}, "Cannot reach"),
        ({"CASEWRIGHT_URL": f"http://127.0.0.1:{stack.mcp_port}"}, "not as Casewright does"),
        ({"CASEWRIGHT_TOKEN": "revoked"}, "casewright login"),
    ):
        assert cause in terminal.run("cases", status=2, **env).text


def test_an_imported_file_exports_byte_for_byte(terminal):
    content = (FIXTURES / "omg23-infusion-pump.xmi").read_bytes().replace(b"\n", b"\r\n")
    (terminal.folder / "pump é.xmi").write_bytes(content)
    assert "Imported Pump" in terminal.run("import", "pump é.xmi", "--name", "Pump").text
    assert terminal.run("export", "pump").stdout == content
    terminal.run("export", "Pump", "-o", "out.xmi", "--version", 1)
    assert (terminal.folder / "out.xmi").read_bytes() == content
    terminal.run("export", "Pump", "-o", "out.xmi", "--version", 2, status=2)
    assert (terminal.folder / "out.xmi").read_bytes() == content


def test_import_shows_warnings_and_export_shows_losses(terminal):
    source = {"G1": {"text": "The lift is safe.", "undeveloped": True, "colour": "red"}}
    (terminal.folder / "lift.yaml").write_text("G1:\n  " + json.dumps(source["G1"]))
    shown = terminal.run("import", "lift.yaml").text
    [imported] = ok(terminal.person.http.get("/cases"))["items"]
    assert imported["warnings"]
    assert all(warning in shown for warning in imported["warnings"])

    case = terminal.person.import_case(FIXTURES / "ode-truck-platoon.model")
    done = terminal.run("export", case.id, "--format", "sacm23")
    assert done.stdout == case.export(format="sacm23")
    assert case.get("export/losses")["losses"][0] in done.stderr.decode()


def test_status_and_diff_show_the_draft(terminal, case):
    case.apply(case.plan())
    text = "The lift never starts with a door open."
    case.stage({"type": "UpdateElementText", "element": case.top, "text": text}, title="Sharpen")
    case.stage(TOP | {"text": text}, title="Say it again")
    status = terminal.run("status", "Lift").text
    for expected in (
        "Accepted version 2",
        "Sharpen",
        "Say it again",
        "in progress",
        "duplicate-claim",
    ):
        assert expected in status
    assert "never [-moves-]{+starts+} with" in terminal.run("diff", case.id).text
    between = terminal.run("diff", case.id, 1, 2).text
    assert TOP["text"] in between
    assert "starts" not in between


def test_promote_then_revert(terminal, case):
    original, yes = case.export(), ["y", terminal.person.password]
    child = {"type": "CreateSolution", "parent": case.top, "text": "Test report, table 2."}
    later = case.stage(child, title="Evidence")
    case.submit(later)

    shown = terminal.run("promote", "Lift", "--group", later["group_id"], answers=yes).text
    receipt = case.get("history")["items"][-1]["receipt"]
    for expected in ("Door interlock", "Not chosen", terminal.person.username, "@@", "Expires"):
        assert expected in shown
    assert shown.index("Add solution") < shown.index("@@")
    assert receipt["signature"] in shown
    assert terminal.person.password not in shown
    assert child["text"].encode() in case.export()
    assert not list(terminal.folder.rglob("*"))

    assert "version 3" in terminal.run("revert", "Lift", 1, "--reason", "Early", answers=yes).text
    assert case.get("history")["items"][-1]["summary"].endswith(": Early")
    assert case.export() == original
    rows = terminal.run("history", "Lift").text.splitlines()
    assert [row.split()[0] for row in rows] == ["VERSION", "1", "2", "3"]


def test_nothing_is_promoted_without_every_approval_and_the_password(terminal, case):
    case.submit(case.stage({"type": "CreateStrategy", "parent": case.top, "text": "By hazard."}))
    password = terminal.person.password
    for answers, status in (([], 1), (["y", "n", password], 1), (["y", "y", "mistyped"], 2)):
        shown = terminal.run("promote", case.id, answers=answers, status=status).text
        assert "strategy-without-support" in shown
        assert "Nothing was changed" in shown
    assert case.get()["accepted_version"] == 1
    terminal.run("promote", case.id, answers=["y", "yes", password])
    assert case.get()["accepted_version"] == 2


def test_a_long_diff_is_printed_only_when_asked_for(terminal, case):
    claims = ({"type": "CreateClaim", "parent": case.top, "text": f"Part {n}"} for n in range(12))
    case.submit(case.stage(*claims))
    assert "@@" not in terminal.run("promote", case.id, status=1).text
    assert "@@" in terminal.run("promote", case.id, "--diff", status=1).text


def test_the_gates_refusal_is_shown_with_its_next_action(terminal, case):
    ok(case.request("PUT", "rules", json={"independent_approver": True}))
    shown = terminal.run("promote", case.id, status=1).text
    assert "[y/N]" not in shown
    assert "independent-approver-required" in shown
    assert "Ask an approver who had no hand" in shown


def test_a_revised_file_is_promoted(terminal, case):
    case.apply(case.plan())
    revised = case.export().replace(b"never moves", b"never starts")
    (terminal.folder / "revised.xml").write_bytes(revised)
    answers = ["y", terminal.person.password]
    shown = terminal.run("promote", case.id, "--file", "revised.xml", answers=answers).text
    assert "[-moves-]{+starts+}" in shown
    assert case.export() == revised


def test_a_bundle_verifies_until_it_is_altered(terminal, case):
    case.apply(case.plan())
    terminal.run("export", case.id, "--bundle", "-o", "audit.zip")
    key = ok(terminal.person.http.get("/signing-key"))
    (terminal.folder / "key.pem").write_text(key["public_key"])
    (terminal.folder / "empty.pem").touch()
    terminal.env["CASEWRIGHT_URL"] = terminal.env["CASEWRIGHT_TOKEN"] = None

    trusted = terminal.run("verify", "audit.zip", "--public-key", "key.pem").text
    assert trusted.startswith(f"Verified: case {case.id}, 2 versions")
    alone = terminal.run("verify", "audit.zip").text
    assert "only internal consistency" in alone
    assert "Verified" not in alone
    assert key["key_id"] in alone
    terminal.run("verify", "audit.zip", "--public-key", "empty.pem", status=2)
    terminal.run("verify", "key.pem", status=2)

    path = terminal.folder / "audit.zip"
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(
                name,
                old.read(name).replace(b"never moves", b"often moves")
                if name.endswith(".xml")
                else old.read(name),
            )
    assert "versions/2.xml" in terminal.run("verify", "audit.zip", status=1).text


def in_a_real_terminal(terminal, *arguments):
    """What a command writes to a terminal whose user presses return at the first question."""
    ours, theirs = pty.openpty()
    process = terminal.start(*arguments, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, b"\n")
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
        while chunk := screen.read(65_536):
            shown += chunk
    process.wait()
    return shown.decode()


def test_case_text_is_never_markup_or_an_escape(terminal):
    case = terminal.person.new_case("Lift")
    title = "\x1b]0;owned\x07\nNew problems: forged"
    case.submit(case.stage(TOP | {"text": HOSTILE}, title=title))
    shown = in_a_real_terminal(terminal, "promote", case.id)
    assert "\x1b[1m" in shown
    assert r"[bold red]x[/] \x9b2J \u202egnp.exe :smile:" in shown
    assert r"\x1b]0;owned\x07 New problems: forged" in shown
    assert not set(shown) & set("\x9b\u202e\x07")

    # Nor do the file's own bytes reach a terminal.
    assert "Saved" in in_a_real_terminal(terminal, "export", case.id)
    assert "File exists" in in_a_real_terminal(terminal, "export", case.id)
    assert [path.read_bytes() for path in terminal.folder.iterdir()] == [case.export()]
