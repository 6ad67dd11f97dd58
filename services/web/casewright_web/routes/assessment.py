"""Verdicts and sign-offs. A nonconformity is a comment thread."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import assessment

VERDICTS, SIGN_OFFS = f"{CASE}/verdicts", f"{CASE}/sign-offs"


def add(api: Api) -> None:
    api.relay(f"GET {VERDICTS}", assessment.ListVerdicts, "List the latest verdicts")
    api.relay(f"POST {VERDICTS}", assessment.GiveVerdict, "Give a verdict", status=201)
    api.relay(f"POST {VERDICTS}/branch", assessment.AcceptBranch, "Accept each claim of a branch")
    api.relay(
        f"GET {VERDICTS}/{{verdict_id}}/changes",
        assessment.ListLapseChanges,
        "List what has changed under a verdict",
    )
    api.relay(
        f"GET {CASE}/assessment", assessment.ListSteps, "List the claims from the evidence up"
    )
    api.relay(f"GET {CASE}/assessment/{{id}}", assessment.ReadStep, "Read a claim with its grounds")
    api.relay(f"GET {SIGN_OFFS}", assessment.ListSignOffs, "List the sign-offs")
    api.relay(
        f"GET {SIGN_OFFS}/statement", assessment.ReadStatement, "Read what a sign-off would state"
    )
    api.relay(f"POST {SIGN_OFFS}", assessment.SignOffBaseline, "Sign off a baseline", status=201)
