"""What a test looks at in a case."""

from tests.integration.clients import approval_of


def texts(case, view="working"):
    return {e["id"]: e["text"] for e in case.get("elements", view=view, limit=1000)["items"]}


def links(case, view="working"):
    found = case.get("links", view=view, limit=1000)["items"]
    return {(link["parent"], link["kind"], link["child"]) for link in found}


def groups(case):
    return {group["id"]: group for group in case.get("draft", closed=True)["groups"]}


def everything(case):
    """All that a refused call must leave as it was."""
    listed = [case.get(path, limit=1000) for path in ("elements", "links", "findings", "history")]
    return listed, groups(case), case.export()


def refusal(response, status, code):
    assert (response.status_code, response.json().get("code")) == (status, code), response.text
    problem = response.json()
    assert problem["detail"]
    assert problem["next_action"]
    return problem


def attempt(case, path, **body):
    """A revising call, as its response."""
    return case.request("POST", path, json={"expected_working_revision": case.revision(), **body})


def try_plan(case, plan, **instead):
    return case.request("POST", f"plans/{plan['id']}/apply", json=approval_of(plan) | instead)


def diagnostics(response):
    result = response.json()
    assert (response.status_code, result["passed"]) == (409, False), response.text
    assert result["safe_next_action"]
    return [diagnostic["code"] for diagnostic in result["diagnostics"]]


def ready(case, *operations, title="A change"):
    staged = case.stage(*operations, title=title)
    case.submit(staged)
    return staged


def promote(case, *operations):
    staged = ready(case, *operations)
    case.apply(case.plan(groups=[staged["group_id"]]))
    return staged
