"""Status, suspect claims, and the standing approvals that let a pipeline update evidence."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import grants, impact

GRANTS = f"{CASE}/standing-approvals"


def add(api: Api) -> None:
    api.relay(f"GET {CASE}/status", impact.GetStatus, "Say whether the case holds, and why not")
    api.relay(f"GET {CASE}/impact", impact.GetImpact, "List the claims that need another look")
    api.relay(f"POST {CASE}/impact/clear", impact.ClearClaims, "Clear claims")
    api.relay(f"GET {GRANTS}", grants.ListStandingApprovals, "List the standing approvals")
    api.relay(
        f"POST {GRANTS}",
        grants.GrantStandingApproval,
        "Let an automation token promote evidence records",
        status=201,
    )
    api.relay(
        f"POST {GRANTS}/{{grant_id}}/confirm",
        grants.ConfirmStandingApproval,
        "Let a standing approval that a restore suspended work again",
    )
    api.relay(
        f"DELETE {GRANTS}/{{grant_id}}", grants.RevokeStandingApproval, "Revoke a standing approval"
    )
