"""The personal tokens that `login` stores, one for each server."""

import os
import tempfile
from pathlib import Path

import httpx2
import typer
from pydantic import BaseModel, ValidationError

from casewright_core.refusal import Refusal

DEFAULT_URL = "http://127.0.0.1:8080"


class Login(BaseModel):
    username: str
    token_id: str
    token: str


class Logins(BaseModel):
    # The server signed in to last.
    current: str = DEFAULT_URL
    # By address, so that a token is only ever sent to the server that issued it.
    servers: dict[str, Login] = {}

    @classmethod
    def load(cls) -> "Logins":
        try:
            return cls.model_validate_json(location().read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged"
            raise Refusal(
                "unreadable-file",
                f"{location()} cannot be read: {cause}.",
                "Delete it, then run `casewright login`.",
            ) from error

    def save(self) -> None:
        path = location()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Born 0600 and then moved into place, so it is never readable by others or half there.
            with tempfile.NamedTemporaryFile(
                "w", encoding="utf-8", dir=path.parent, delete=False
            ) as file:
                file.write(self.model_dump_json(indent=2))
            Path(file.name).replace(path)
        except OSError as error:
            detail = f"{path} cannot be written: {error.strerror}."
            raise Refusal("unavailable", detail, "Make its folder writable.") from error

    def address(self, given: str | None = None) -> str:
        """The server to use, spelled one way."""
        text = (given or os.environ.get("CASEWRIGHT_URL") or self.current).strip()
        try:
            url = httpx2.URL(text)
        except httpx2.InvalidURL:
            url = httpx2.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65_535:
            raise Refusal(
                "invalid-request",
                f"{text!r} is not the address of a server.",
                f"Give one such as {DEFAULT_URL} or https://cases.example.org.",
            )
        root = url.path.rstrip("/").removesuffix("/api/v1")
        return f"{url.scheme}://{url.netloc.decode()}{root}"


def location() -> Path:
    return Path(typer.get_app_dir("casewright")) / "logins.json"
