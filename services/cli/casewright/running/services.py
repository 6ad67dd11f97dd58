"""The services there are, and which settings each is given."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from pydantic_settings import BaseSettings

from casewright_core.refusal import Refusal
from casewright_wire import settings as wire

# Settings from the command line, by field name. They come before the environment.
Given = Mapping[str, object]
# Where this machine reaches an edge that listens on all its addresses.
LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Service:
    name: str
    package: str
    # An edge has `app.create_app`, and this names its port's setting. Others have
    # `service.running`.
    port_field: str | None = None
    # Other programs' variables that hold secrets of this service, by prefix.
    foreign_secrets: tuple[str, ...] = ()

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    def settings(self, given: Given) -> BaseSettings:
        return wire.load(self._settings_kind(), **self._own(given))

    def environment(self, given: Given) -> dict[str, str]:
        """For its own process: nothing that belongs to another service."""
        fields = (*self._settings_kind().model_fields, *wire.Settings.model_fields)
        own = {wire.variable(field) for field in fields}
        guarded = (wire.PREFIX, *(p for s in SERVICES if s != self for p in s.foreign_secrets))
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name.upper() in own or not name.upper().startswith(guarded)
        }
        return inherited | {wire.variable(f): str(given[f]) for f in fields if f in given}

    def _own(self, given: Given) -> dict[str, object]:
        return {f: given[f] for f in self._settings_kind().model_fields if f in given}

    def _settings_kind(self) -> type[BaseSettings]:
        kind: type[BaseSettings] = self.module("settings").Settings
        return kind


# Each calls only those above it, so they start in this order and stop in the reverse.
SERVICES = (
    Service("materializer", "casewright_materializer"),
    Service("model-owner", "casewright_owner", foreign_secrets=("PG",)),
    Service("apply-gate", "casewright_gate"),
    Service("ai-provider", "casewright_ai", foreign_secrets=("OPENAI_", "ANTHROPIC_")),
    Service("sccg-review", "casewright_review"),
    Service("mcp-gateway", "casewright_mcp", port_field="mcp_port"),
    Service("web", "casewright_web", port_field="port"),
)


def named(name: str) -> Service:
    for service in SERVICES:
        if service.name == name:
            return service
    names = ", ".join(service.name for service in SERVICES)
    raise Refusal("not-found", f"There is no service called {name}.", f"Choose one of {names}.")
