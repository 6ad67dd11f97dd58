"""Starting, stopping and misconfiguring the server, as an operator would."""

import json
import re
import signal
import socket
import stat
from pathlib import Path

import httpx
import pytest

from casewright.running.services import SERVICES
from casewright_wire.settings import Settings, variable
from tests.integration import forked
from tests.integration.modes import embedded_only
from tests.integration.processes import CASEWRIGHT, Process, environment, free_port
from tests.integration.stack import ADMIN_PASSWORD

CLAIM = {"type": "CreateClaim", "text": "The interlock opens the contactor."}


def casewright(*arguments, cwd, stdin="", **env):
    return forked.run(*arguments, cwd=cwd, env=environment(**env), input=stdin)


def refusal(*arguments, **options):
    ended = casewright(*arguments, **options)
    assert ended.returncode == 2, ended.stderr
    assert "Traceback" not in ended.stderr
    return ended.stderr


def ports():
    return ["--port", free_port(), "--mcp-port", free_port()]


def test_a_first_start_needs_no_settings_and_shows_its_password_once(tmp_path):
    options = ports()
    server = Process([CASEWRIGHT, "serve", *options], tmp_path / "log", forked=False)
    try:
        server.start().wait_for(f"Casewright is ready at http://127.0.0.1:{options[1]}\n")
        password = re.search(r"password:? (\S{16,})", server.output())[1]
        account = {"username": "admin", "password": password}
        url = f"http://127.0.0.1:{options[1]}/api/v1/login"
        assert httpx.post(url, json=account, trust_env=False).is_success
        data = tmp_path / "casewright-data"
        assert not any(stat.S_IMODE(p.stat().st_mode) & 0o077 for p in (data, *data.rglob("*")))
        assert server.stop(signal.SIGINT) == 0
        assert password not in server.start().wait_for("Casewright is ready").output()
    finally:
        server.stop()


def test_sigterm_ends_event_streams_quietly_and_work_survives_any_stop(start_stack, mode):
    stack = start_stack(mode)
    author = stack.person("author")
    case = author.new_case()
    case.stage(CLAIM)
    before = case.get("elements")
    with author.http.stream("GET", f"/cases/{case.id}/events") as events:
        lines = events.iter_lines()
        next(lines)
        assert stack.server.stop() == 0
    entries = [json.loads(line) for line in stack.server.output().splitlines() if line[:1] == "{"]
    assert [entry for entry in entries if entry["level"] != "info"] == []
    assert "Traceback" not in stack.server.output()

    # The test of the main job starts a hosted server again, after each kind of stop.
    if mode == "embedded":
        stack.restart()
        assert case.get("elements") == before
        stack.restart(signal.SIGKILL)
        assert case.get("elements") == before


def test_the_log_holds_no_case_text_and_no_secret(stack):
    author = stack.person("author")
    case = author.new_case("Confidential reactor")
    case.stage(CLAIM)
    token = author.token("personal")
    case.as_(stack.bearer(token)).get("elements", query="interlock")
    log = stack.server.output()
    cookie = author.http.cookies["casewright_session"]
    for private in ("Confidential", "interlock", token, cookie, author.password, ADMIN_PASSWORD):
        assert private not in log


@embedded_only
def test_a_second_server_on_the_same_data_is_refused(stack, tmp_path):
    said = refusal("serve", "--data", stack.data, *ports(), cwd=tmp_path)
    assert f"Another server (process {stack.server.popen.pid}) is using {stack.data}" in said


@pytest.mark.parametrize("option", ["--port", "--mcp-port"])
def test_a_port_in_use_is_named_before_a_password_is_made(option, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal("serve", *ports(), option, port, cwd=tmp_path)
    assert f"port {port}: Address already in use" in said
    assert f"with {option} " in said
    assert [path.name for path in (tmp_path / "casewright-data").iterdir()] == ["serve.lock"]


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["--nats", "nats://127.0.0.1:1"], {}, "--nats needs --redis"),
        ([], {"CASEWRIGHT_REDIS": "redis://127.0.0.1:1"}, "--redis needs --nats"),
        (["--nats", "nats://me:hunter2/x@", "--redis", "x"], {}, "CASEWRIGHT_NATS: must look like"),
        (["--nats", "nats://127.0.0.1:1", "--redis", "redis://:hunter2/@"], {}, "REDIS: must look"),
        (["--port", "9", "--mcp-port", "9"], {}, "ports are both 9"),
        (["--data", "file"], {}, "file: it is not a directory"),
        (["--data", "file/[red]\x1b[2J"], {}, "file/[red]\\x1b[2J: Not a directory"),
        ([], {"CASEWRIGHT_RATE_LIMIT": "hunter2"}, "CASEWRIGHT_RATE_LIMIT: "),
        ([], {"CASEWRIGHT_ADMIN_PASSWORD": "hunter2"}, "password cannot be used"),
    ],
)
def test_a_wrong_setting_is_named_without_its_secrets(arguments, env, cause, tmp_path):
    (tmp_path / "file").touch()
    said = refusal("serve", *ports(), *arguments, cwd=tmp_path, **env)
    assert cause in said
    assert "hunter2" not in said


def test_one_service_needs_a_known_name_and_a_broker(tmp_path):
    assert "Choose one of materializer, model-owner" in refusal("service", "owner", cwd=tmp_path)
    assert "CASEWRIGHT_NATS is not set" in refusal("service", "web", cwd=tmp_path)


def test_a_password_is_reset_while_the_server_runs(stack, tmp_path):
    user = stack.person()
    command = ["reset-password", user.username, "--data", stack.data]
    command += ["--database", stack.database] if stack.database else []
    assert "at least 8" in refusal(*command, stdin="short\n", cwd=tmp_path)
    assert user.http.get("/cases").is_success

    assert casewright(*command, stdin=" a new pässword \r\n", cwd=tmp_path).returncode == 0
    old = {"username": user.username, "password": user.password}
    assert stack.anonymous().http.post("/login", json=old).status_code == 401
    stack.anonymous().sign_in(user.username, " a new pässword ")


@embedded_only
def test_a_reset_names_a_missing_user_or_directory_and_creates_neither(stack, tmp_path):
    options = {"stdin": "long enough\n", "cwd": tmp_path}
    assert "nobody" in refusal("reset-password", "nobody", "--data", stack.data, **options)
    for data in (tmp_path, tmp_path / "mistyped"):
        assert str(data) in refusal("reset-password", "admin", "--data", data, **options)
    assert list(tmp_path.iterdir()) == []


def test_the_manual_lists_exactly_the_settings_there_are():
    kinds = [Settings, *(service.module("settings").Settings for service in SERVICES)]
    manual = (Path(__file__).parents[3] / "docs" / "settings.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `(CASEWRIGHT_\w+)`", manual, re.MULTILINE))
    assert listed == {variable(field) for kind in kinds for field in kind.model_fields}
