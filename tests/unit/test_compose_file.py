"""A setting in the env file reaches the services that use it, and no other."""

from pathlib import Path

import pytest
import yaml

from casewright.running.services import SERVICES
from casewright_wire import settings

FILE = Path(__file__).parents[2] / "docker-compose.yml"
# Paths and ports are the container's own.
FIXED = {"data", "signing_key", "guidelines_file", "workbench", "port", "mcp_port"}
READ_BY_LIBRARIES = {"web": {"FORWARDED_ALLOW_IPS"}}


@pytest.mark.parametrize("service", SERVICES, ids=lambda service: service.name)
def test_a_service_is_passed_its_settings(service):
    fields = {*service.module("settings").Settings.model_fields, *settings.Settings.model_fields}
    others = READ_BY_LIBRARIES.get(service.name, set())
    passed = set(yaml.safe_load(FILE.read_text())["services"][service.name]["environment"])
    assert passed >= {*map(settings.variable, fields - FIXED), *others}
    assert passed <= {*map(settings.variable, fields), *others}
