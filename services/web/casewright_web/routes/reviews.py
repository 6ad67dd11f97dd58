"""AI review, and waivers of what the checks found."""

from casewright_web.api import Api
from casewright_web.routes.cases import CASE
from casewright_wire.messages import reviews, waivers

REVIEWS, WAIVERS = f"{CASE}/reviews", f"{CASE}/waivers"


def add(api: Api) -> None:
    api.relay("GET /ai-provider", reviews.GetProviderStatus, "The provider, or how to set one")
    api.relay(f"POST {REVIEWS}/preview", reviews.PreviewReview, "Show what a review would send")
    api.relay(f"POST {REVIEWS}", reviews.StartReview, "Send what was shown", status=202)
    api.relay(f"GET {REVIEWS}", reviews.ListReviews, "List the reviews, newest first")
    api.relay(f"GET {REVIEWS}/{{review_id}}", reviews.GetReview, "Read a review's findings")
    api.relay(f"POST {REVIEWS}/{{review_id}}/cancel", reviews.CancelReview, "Stop a review")

    api.relay(f"POST {WAIVERS}", waivers.WaiveFinding, "Waive a finding", status=201)
    api.relay(f"GET {WAIVERS}", waivers.ListWaivers, "List the waivers")
    api.relay(f"DELETE {WAIVERS}/{{waiver_id}}", waivers.WithdrawWaiver, "End a waiver")
