"""The REST API as a test uses it.

Each convenience asserts success and returns the decoded body. To see a refusal, use
`client.http` or `case.request`, which return the response as it came.
"""

from pathlib import Path

import httpx


def ok(response):
    request = response.request
    assert response.is_success, (
        f"{request.method} {request.url.path}: {response.status_code} {response.text[:2000]}"
    )
    return response.json() if response.content else None


class Client:
    """A person with a cookie, a program with a bearer token, or nobody."""

    def __init__(self, web_url, token=None):
        self.username = self.password = None
        self.http = httpx.Client(
            base_url=f"{web_url}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=120,
            trust_env=False,
            # Plain HTTP only, and loading the trusted certificates is slow.
            verify=False,
        )

    def sign_in(self, username, password):
        self.username, self.password = username, password
        ok(self.http.post("/login", json={"username": username, "password": password}))
        return self

    def import_case(self, source, filename="case.sacm.xml"):
        """From bytes or a path."""
        if not isinstance(source, bytes):
            filename, source = Path(source).name, Path(source).read_bytes()
        return Case(self, ok(self.http.post("/cases", files={"file": (filename, source)})))

    def new_case(self, name="Test case"):
        return Case(self, ok(self.http.post("/cases", json={"name": name})))

    def cases(self):
        return [Case(self, listed) for listed in ok(self.http.get("/cases"))["items"]]

    def token(self, kind="agent", cases=None, access="draft", name=None):
        """The secret of a new token. `cases` holds cases or their ids; None is all of them."""
        ids = None if cases is None else [getattr(case, "id", case) for case in cases]
        body = {"name": name or f"{kind} token", "kind": kind, "cases": ids, "access": access}
        return ok(self.http.post("/tokens", json=body))["token"]


class Case:
    """One case as one client sees it. Paths are relative to /cases/{id}."""

    def __init__(self, client, created):
        self.client = client
        # The answer to the call that created the case.
        self.created = created
        self.id = created["id"]

    def as_(self, client):
        return Case(client, self.created)

    def request(self, method, path="", **options):
        url = f"/cases/{self.id}/{path.lstrip('/')}".rstrip("/")
        return self.client.http.request(method, url, **options)

    def get(self, path="", **params):
        return ok(self.request("GET", path, params=params or None))

    def revision(self):
        return self.get()["working_revision"]

    def revise(self, path, **body):
        """Posts at the current revision, unless the body names another."""
        if "expected_working_revision" not in body:
            body["expected_working_revision"] = self.revision()
        return ok(self.request("POST", path, json=body))

    def stage(self, *operations, title="A change", group=None):
        """In a new group, or in the one given."""
        if group:
            return self.revise(f"draft/groups/{_id(group)}/operations", operations=operations)
        return self.revise("draft/groups", title=title, operations=operations)

    def submit(self, group):
        """`group` is an id, or what `stage` returned."""
        return self.revise(f"draft/groups/{_id(group)}/submit")

    def plan(self, **body):
        return ok(self.request("POST", "plans", json=body))

    def apply(self, plan):
        """Grants every approval that the plan requires."""
        return ok(self.request("POST", f"plans/{plan['id']}/apply", json=approval_of(plan)))

    def upload(self, content, name="report.xml"):
        """The digest of the file."""
        return ok(self.request("POST", "files", files={"file": (name, content)}))["digest"]

    def export(self, **params):
        response = self.request("GET", "export", params=params)
        assert response.is_success, response.text
        return response.content

    def add_member(self, person, role):
        """Returns the case as that person sees it."""
        ok(self.request("PUT", f"members/{person.username}", json={"role": role}))
        return self.as_(person)

    def consent(self, mcp=True, ai_review=False):
        return ok(self.request("PUT", "consent", json={"mcp": mcp, "ai_review": ai_review}))


def approval_of(plan):
    return {
        "schema_version": 1,
        "plan_digest": plan["plan_digest"],
        "granted_approvals": plan["required_approvals"],
    }


def _id(group):
    return group if isinstance(group, str) else group["group_id"]
