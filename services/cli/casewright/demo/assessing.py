"""The beginnings of an assessment, by an account that the demo makes for it."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from casewright_core.refusal import Refusal

ASSESSOR = "demo-assessor"
Call = Callable[..., Awaitable[Any]]


async def appoint(call: Call, path: str) -> str | None:
    """Returns the new account's password. One that is there already may be somebody's own."""
    password = secrets.token_urlsafe(12)
    try:
        await call("POST", "/users", json={"username": ASSESSOR, "password": password})
    except Refusal as refusal:
        if refusal.code == "already-exists":
            return None
        raise
    await call("PUT", f"{path}/members/{ASSESSOR}", json={"role": "assessor"})
    if not (await call("GET", f"{path}/baselines"))["total"]:
        await call("POST", f"{path}/baselines", json={"name": "For assessment", "version": 1})
    return password


async def assess(call: Call, path: str, password: str) -> None:
    await call("POST", "/login", json={"username": ASSESSOR, "password": password})
    await call("POST", f"{path}/verdicts/branch", json={"element": "G2", "version": 1})
    for element, verdict, note in (
        ("G6", "conditional", "For dry floors only. TR-31 made no stop on a wet one."),
        ("G7", "rejected", "TR-46 shows drums sliding off the forks in an emergency stop."),
    ):
        given = {"element": element, "verdict": verdict, "note": note, "version": 1}
        await call("POST", f"{path}/verdicts", json=given)
    finding = {
        "subject_id": "G7",
        "text": "Load retention is argued for stacked pallets only, and fails for drums.",
        "nonconformity": {"severity": "major", "assignee": "admin"},
    }
    await call("POST", f"{path}/comments", json=finding)
    await call("POST", "/logout")
