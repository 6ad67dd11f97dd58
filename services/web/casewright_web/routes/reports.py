"""Baselines. The report itself is a format of the export."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import reports

BASELINES = f"{CASE}/baselines"


def add(api: Api) -> None:
    api.relay(f"GET {BASELINES}", reports.ListBaselines, "List the baselines")
    api.relay(f"POST {BASELINES}", reports.NameBaseline, "Name a version", status=201)
