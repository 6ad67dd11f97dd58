"""The alerting rules in a real Prometheus: each must fire at the first fault of its kind."""

import json
import os
import signal
from pathlib import Path

import httpx
import pytest

from casewright.running.services import SERVICES
from tests.integration.processes import Process, free_port, wait_until
from tests.integration.running.test_monitoring import _free_ports
from tests.integration.stack import Stack
from tests.integration.storage.stores import stored
from tests.integration.writing import ROBOT

RULES = Path(__file__).parents[3] / "deploy" / "alerts.yml"


@pytest.mark.slow
def test_each_rule_fires_at_the_first_fault(tmp_path):
    ports, port = _free_ports(len(SERVICES)), free_port()
    scrape = {"job_name": "all", "static_configs": [{"targets": [f"127.0.0.1:{p}" for p in ports]}]}
    often = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    configuration = {"global": often, "rule_files": [str(RULES)], "scrape_configs": [scrape]}
    (tmp_path / "prometheus.yml").write_text(json.dumps(configuration))
    options = [f"--web.listen-address=127.0.0.1:{port}", "--storage.tsdb.path=series"]
    command = ["prometheus", "--config.file=prometheus.yml", *options]
    prometheus = Process(command, tmp_path / "prometheus.log")

    def ask(query):
        url = f"http://127.0.0.1:{port}/api/v1/query"
        found = httpx.get(url, params={"query": query}, trust_env=False).json()
        return [each["metric"] for each in found["data"]["result"]]

    def firing():
        return {each["alertname"].removeprefix("Casewright") for each in ask("ALERTS")}

    with Stack(tmp_path, "hosted", {"CASEWRIGHT_METRICS_PORT": ports[0]}) as stack:
        try:
            case = stack.admin.import_case(ROBOT)
            prometheus.start().wait_for("ready to receive web requests")
            wait_until(lambda: len(ask("count_over_time(up[1m]) > 2")) == len(ports), "scrapes")
            assert firing() == set()

            for path in stored(stack).values():
                path.unlink()
            assert case.request("GET", "export").status_code == 500
            wait_until(lambda: firing() == {"Fault"}, "the first fault to be seen", 30)

            stack.redis.stop()
            stack.admin.new_case()
            for _ in range(400):
                stack.admin.http.post("/login", json={"username": "nobody", "password": "guess"})
            os.kill(stack.pids()["materializer"], signal.SIGKILL)
            assert stack.admin.http.post("/cases", json={"name": "B"}).status_code == 503
            others = {"CacheFailing", "PasswordGuessing", "ServiceDown", "DependencyDown"}
            wait_until(lambda: firing() == {"Fault", *others}, f"{others} to be seen", 30)
        finally:
            prometheus.stop()
