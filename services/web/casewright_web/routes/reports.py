"""Baselines, and what a package holds. The report and the package are formats of the export."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import bundles, reports

BASELINES = f"{CASE}/baselines"


def add(api: Api) -> None:
    api.relay(f"GET {BASELINES}", reports.ListBaselines, "List the baselines")
    api.relay(f"POST {BASELINES}", reports.NameBaseline, "Name a version", status=201)
    api.relay(f"GET {CASE}/package", bundles.DescribePackage, "List what a package would hold")
