"""npm's oidc-provider as the issuer, and the browsers and agents that visit it."""

import base64
import hashlib
import json
import secrets
import time
from pathlib import Path

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.integration.clients import ok
from tests.integration.processes import Process, free_port

FOLDER = Path(__file__).with_name("issuer")
CLIENT_SECRET = "the secret: 100% + more"
AGENTS = ("first-agent", "second-agent")


def _browser():
    return httpx.Client(trust_env=False, verify=False, timeout=60)


class IdentityProvider(Process):
    """Give `settings` to the stack before it starts."""

    def __init__(self, stack):
        assert (FOLDER / "node_modules").is_dir(), f"run `npm ci` in {FOLDER}, as `make test` does"
        self.stack, self.port = stack, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Nothing listens here: the test reads the code from the redirect.
        self.agent_callback = f"http://127.0.0.1:{free_port()}/callback"
        self.settings = {
            "CASEWRIGHT_PUBLIC_URL": stack.web_url,
            "CASEWRIGHT_OIDC_ISSUER": self.url,
            "CASEWRIGHT_OIDC_CLIENT_ID": "casewright",
            "CASEWRIGHT_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        }
        self._configuration = stack.folder / "issuer.json"
        super().__init__(
            ["node", FOLDER / "serve.mjs", self._configuration], stack.folder / "issuer.log"
        )

    def start(self):
        """With a new key each time."""
        self.key, self.key_id = rsa.generate_private_key(65_537, 2_048), secrets.token_hex(4)
        key = jwt.algorithms.RSAAlgorithm.to_jwk(self.key, as_dict=True) | {"kid": self.key_id}
        del key["key_ops"]
        site = {"client_id": "casewright", "client_secret": CLIENT_SECRET}
        site["redirect_uris"] = [f"{self.stack.web_url}/api/v1/login/oidc/callback"]
        public = {"token_endpoint_auth_method": "none", "redirect_uris": [self.agent_callback]}
        public["grant_types"] = ["authorization_code", "refresh_token"]
        clients = [site, *(public | {"client_id": name} for name in AGENTS)]
        self._configuration.write_text(
            json.dumps({"port": self.port, "clients": clients, "key": key})
        )
        return super().start().wait_for("The issuer is ready")

    def visit(self, url, claims):
        """Signs in at an authorization URL. Returns where the issuer then sends the browser."""
        with _browser() as browser:
            page = self._next(browser.get(url))
            assert "/interaction/" in page.path, page
            return self._next(
                browser.get(self._next(browser.post(page, content=json.dumps(claims))))
            )

    def _next(self, response):
        assert response.is_redirect, response.text
        return response.url.join(response.headers["location"])

    def depart(self, client, **query):
        return self._next(client.http.get("/login/oidc", params=query))

    def attempt(self, client, claims, **query):
        """The site's answer to a browser that comes back."""
        return client.http.get(self.visit(self.depart(client, **query), claims))

    def person(self, sub, **claims):
        client = self.stack.anonymous()
        response = self.attempt(client, {"sub": sub, **claims})
        assert response.status_code == 303, response.text
        client.me = ok(client.http.get("/me"))
        client.username = client.me["username"]
        return client

    def tokens(self, sub, scope="casewright:draft", client=AGENTS[0], resource=None):
        """What an MCP client is given."""
        verifier = secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        asked = {"client_id": client, "redirect_uri": self.agent_callback}
        query = asked | {"response_type": "code", "scope": f"openid {scope}"}
        query |= {"resource": resource or self.stack.mcp_url, "code_challenge_method": "S256"}
        query["code_challenge"] = challenge.decode().rstrip("=")
        code = self.visit(httpx.URL(f"{self.url}/auth", params=query), {"sub": sub}).params["code"]
        return self._grant("authorization_code", code=code, code_verifier=verifier, **asked)

    def refreshed(self, tokens):
        token = tokens["refresh_token"]
        return self._grant("refresh_token", refresh_token=token, client_id=AGENTS[0])

    def _grant(self, kind, **form):
        with _browser() as http:
            return ok(http.post(f"{self.url}/token", data={"grant_type": kind, **form}))

    def signed(self, sub, key=None, algorithm="RS256", **claims):
        """An access token made by the test, for faults that a sound issuer never commits."""
        now = int(time.time())
        usual = {"iss": self.url, "aud": self.stack.mcp_url, "sub": sub, "iat": now}
        stated = (
            usual | {"exp": now + 600, "client_id": AGENTS[0], "scope": "casewright:read"} | claims
        )
        stated = {name: value for name, value in stated.items() if value is not None}
        key = None if algorithm == "none" else key or self.key
        return jwt.encode(stated, key, algorithm, {"kid": self.key_id})
