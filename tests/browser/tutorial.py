"""Follows docs/tutorial.md: its commands in a shell, and its clicks in Chromium.

Each `sh` block is run as it stands, but for ports and pasted tokens. A command must exit with 0,
unless its comment says otherwise. A `text` block lists what the block before it prints, and an
ellipsis there stands for anything.
"""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.async_api import expect

from tests.browser.chromium import context_for
from tests.browser.screens import (
    banner,
    box,
    button,
    dialog,
    fill_in,
    go_to,
    group,
    inspector,
    region,
)
from tests.integration.processes import environment
from tests.integration.stack import Stack

TEXT = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
WINDOW = {"width": 1280, "height": 760}


def demo(folder, **variables):
    """The server as `make run` starts it, which makes up the admin's password."""
    return Stack(folder, "embedded", {"CASEWRIGHT_ADMIN_PASSWORD": None, **variables}, ["--demo"])


def passwords(stack):
    """The admin's and the assessor's, as the demo printed them."""
    stack.server.wait_for("To assess it")
    return re.findall(r"(\S+) \(shown this once\)", stack.server.output())


def label(name):
    """Of a control, which the tutorial must call by that name."""
    assert f"**{name}**" in TEXT
    return name


class Terminal:
    def __init__(self, stack, programs):
        self.home = stack.folder
        self.pasted = {"http://127.0.0.1:8081/mcp": stack.mcp_url}
        self.blocks = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", TEXT, re.DOTALL)
        self._env = environment(
            HOME=self.home,
            XDG_CONFIG_HOME=self.home / "config",
            CASEWRIGHT_URL=stack.web_url,
            PATH=f"{programs}:/usr/bin:/bin",
            PYTHONPATH=None,
            NO_PROXY="127.0.0.1",
        )
        (self.home / "state").touch()

    def run_next_block(self, *typed):
        commands, promised = self.blocks.pop(0)
        for placeholder, value in self.pasted.items():
            commands = commands.replace(placeholder, value)
        commands = re.sub(
            r"(?m)^(.*?) +# exits with (\d)$", r"S=0; \1 || S=$?; test $S = \2", commands
        )
        # The folder and the variable last from one block to the next, as in one terminal.
        keep = 'printf "cd %q; RIG=%q" "$PWD" "${RIG-}" > ~/state'
        done = subprocess.run(
            ["bash", "-ec", f". ~/state\n{commands}\n{keep}"],
            cwd=self.home,
            env=self._env,
            input="".join(f"{line}\n" for line in typed),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=240,
        )
        print(done.stdout)
        assert done.returncode == 0, f"{commands}\n{done.stdout}"
        for line in promised.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("…"))
            assert re.search(pattern, " ".join(done.stdout.split())), f"{line}\n{done.stdout}"


async def sign_in(browser, stack, username, password, window=WINDOW):
    context = await context_for(browser, stack.web_url, None, viewport=window)
    context.set_default_timeout(60_000)
    page = await context.new_page()
    await page.goto("/")
    await page.get_by_label("User name").fill(username)
    await page.get_by_label("Password").fill(password)
    await button(page, "Sign in").click()
    return page


async def issue_token(page, name, kind=None):
    await button(page, label("New token")).click()
    await dialog(page).get_by_label("Name").fill(name)
    if kind:
        await dialog(page).get_by_label(label("Kind")).select_option(label=label(kind))
    await button(page, label("Issue token")).click()
    token = await page.get_by_role("figure", name="Token", exact=True).locator("pre").inner_text()
    await button(page, label("Done")).click()
    return token


async def follow(stack, browser, programs=None, photograph=None):
    """`programs` holds `casewright` and `python`. `photograph` is given each pictured page."""

    async def pictured(page, name):
        assert f"(pictures/{name}.png)" in TEXT
        if photograph:
            await photograph(page, name)

    terminal = Terminal(stack, programs or Path(sys.executable).parent)
    password, assessors_password = passwords(stack)
    terminal.run_next_block(password)
    terminal.run_next_block()
    terminal.run_next_block()

    page = await sign_in(browser, stack, "admin", password)
    await page.get_by_role("link", name="Barrier", exact=True).click()
    await go_to(page, label("Settings"))
    await page.get_by_role("switch", name=label("MCP access")).click()
    await expect(page.get_by_role("switch", name="MCP access")).to_be_checked()
    terminal.pasted["PASTE_THE_AGENT_TOKEN"] = await issue_token(page, "drafting-agent")
    terminal.run_next_block()
    await go_to(page, label("Argument"))
    await expect(box(page, "Sn2")).to_have_attribute("data-change", "added")
    await expect(box(page, "Sn2")).to_contain_text("drafting-agent")
    await expect(banner(page)).to_contain_text("not accepted")
    await pictured(page, "draft")

    await go_to(page, label("Review"))
    await expect(group(page, "Argue each hazard")).to_contain_text("Hazards")
    await page.get_by_label("Choose Argue each hazard").check()
    await button(page, label("Make a plan")).click()
    await page.get_by_label(label("I approve these changes")).check()
    await pictured(page, "plan")
    await button(page, label("Approve and apply")).click()
    await expect(region(page, "Approval")).to_contain_text("Accepted as version 2")
    terminal.run_next_block()

    terminal.run_next_block()
    await go_to(page, "Settings")
    rig = await issue_token(page, "test-rig", "Automation (REST)")
    terminal.pasted["PASTE_THE_AUTOMATION_TOKEN"] = rig
    terminal.run_next_block("y", "y", password)
    await go_to(page, "Argument")
    await box(page, "G1").click()
    await expect(region(inspector(page), label("Why?"))).to_contain_text("holds_without_power")
    await pictured(page, "undermined")
    terminal.run_next_block("y", password)

    await go_to(page, label("History"))
    await button(page, label("Name a baseline…")).click()
    await fill_in(page, "Name it", Name="Release 1")
    await go_to(page, "Settings")
    members = region(page, "Members")
    await members.get_by_label("User name").fill("demo-assessor")
    await members.get_by_role("combobox").select_option(label=label("Assessor"))
    await button(members, "Add member").click()
    await expect(members.get_by_role("row", name="demo-assessor")).to_be_visible()
    await page.context.close()

    page = await sign_in(browser, stack, "demo-assessor", assessors_password)
    await page.get_by_role("link", name="Barrier", exact=True).click()
    await go_to(page, label("Assessment"))
    for name in ("G2", "G3", "G1"):
        accept = button(page.get_by_role("article", name=name, exact=True), label("Accept"))
        await expect(accept).to_be_visible()
        if name == "G3":
            await pictured(page, "assessment")
        await accept.click()
    await expect(page.get_by_role("navigation", name="Claims")).to_contain_text("3 of 3")
    await page.get_by_role("link", name=label("Sign-offs")).click()
    await button(page, label("Sign off…")).click()
    await dialog(page).get_by_label(label("Accepted"), exact=True).check()
    await fill_in(page, label("Sign off"), Conclusion="The tests cover both hazards.")
    await page.context.close()

    terminal.run_next_block()
    assert not terminal.blocks
    with zipfile.ZipFile(terminal.home / "barrier" / "barrier.zip") as package:
        assert b"The tests cover both hazards." in package.read("index.html")
