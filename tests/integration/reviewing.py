"""Reviews as a test asks for them."""

import time

from tests.integration.clients import ok
from tests.integration.processes import wait_until


def preview(case, **scope):
    return ok(case.request("POST", "reviews/preview", json=scope))


def try_start(case, previewed):
    return case.request("POST", "reviews", json={"preview_digest": previewed["preview_digest"]})


def start(case, previewed):
    response = try_start(case, previewed)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def ended(case, id, seconds=120):
    def if_ended():
        time.sleep(0.05)
        review = case.get(f"reviews/{id}")
        return review["state"] != "running" and review

    return wait_until(if_ended, f"review {id} to end", seconds)


def review(case, *elements):
    return ended(case, start(case, preview(case, elements=elements)))
