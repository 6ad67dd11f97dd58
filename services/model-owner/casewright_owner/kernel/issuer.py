"""Speaking to the OpenID provider, and checking what it signed."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import httpx2
import jwt
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from pydantic import BaseModel

from casewright_core.refusal import Refusal
from casewright_owner.settings import Settings
from casewright_wire.issuer import SecureUrl
from casewright_wire.messages.accounts import OIDC_CALLBACK_PATH

log = logging.getLogger(__name__)
D = TypeVar("D", bound=BaseModel)
Claims = dict[str, Any]

# None with a shared key, with which whoever can check a token could also make one.
_ALGORITHMS = [*(f"{k}{bits}" for k in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA"]
_TIMEOUT_SECONDS = 10
_FRESH_SECONDS = 300
# The least time between two fetches, however many tokens name a key that we lack.
_REFETCH_SECONDS = 2
# How far the issuer's clock may be from ours.
_SKEW_SECONDS = 60


class _Metadata(BaseModel):
    issuer: str
    authorization_endpoint: SecureUrl
    token_endpoint: SecureUrl
    jwks_uri: SecureUrl
    userinfo_endpoint: SecureUrl | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class _Keys(BaseModel):
    keys: list[dict[str, Any]]


class _Published(Generic[D]):
    """One of the issuer's documents. A stale one is never used: it may name a withdrawn key."""

    def __init__(self, kind: type[D]) -> None:
        self._kind = kind
        self._document: D | None = None
        self._fetched = self._tried = -float("inf")
        self._fetching = asyncio.Lock()

    async def get(self, url: str, *, again: bool = False) -> D:
        if again or self._fresh() is None:
            async with self._fetching:
                if time.monotonic() - self._tried > _REFETCH_SECONDS:
                    await self._fetch(url)
        if document := self._fresh():
            return document
        raise _unavailable()

    def _fresh(self) -> D | None:
        return self._document if time.monotonic() - self._fetched < _FRESH_SECONDS else None

    async def _fetch(self, url: str) -> None:
        try:
            with _exchange(url):
                async with httpx2.AsyncClient(timeout=_TIMEOUT_SECONDS) as http:
                    response = (await http.get(url)).raise_for_status()
                self._document = self._kind.model_validate_json(response.content)
                self._fetched = time.monotonic()
        finally:
            self._tried = time.monotonic()


class Issuer:
    def __init__(self, url: str, settings: Settings) -> None:
        self.url = url
        self._settings = settings
        self._discovery, self._keys = _Published(_Metadata), _Published(_Keys)

    async def authorization_url(self, state: str, nonce: str, verifier: str) -> str:
        metadata = await self._metadata()
        async with self._client(metadata) as client:
            endpoint = metadata.authorization_endpoint
            return client.create_authorization_url(endpoint, state, verifier, nonce=nonce)[0]

    async def redeem(self, code: str, nonce: str, verifier: str, *, needs_groups: bool) -> Claims:
        """What the issuer says of whoever was given this code."""
        metadata, settings = await self._metadata(), self._settings
        async with self._client(metadata) as client:
            with _exchange(metadata.token_endpoint):
                tokens = await client.fetch_token(
                    metadata.token_endpoint, code=code, code_verifier=verifier
                )
            claims = await self.verify(str(tokens.get("id_token")), settings.oidc_client_id)
            if claims.get("nonce") != nonce:
                raise _rejected("it belongs to another sign-in")
            if claims.get("azp") not in (None, settings.oidc_client_id):
                raise _rejected("it was issued to another client")
            wanted = {settings.oidc_username_claim, settings.oidc_groups_claim}
            wanted.add(settings.oidc_subject_claim)
            if wanted <= claims.keys() or not metadata.userinfo_endpoint:
                return claims
            try:
                with _exchange(metadata.userinfo_endpoint):
                    response = await client.get(metadata.userinfo_endpoint)
                    more = dict(response.raise_for_status().json())
            except Refusal:
                if needs_groups and settings.oidc_groups_claim not in claims:
                    raise
                return claims
        if more.get("sub") != claims["sub"]:
            raise _rejected("the user information is someone else's")
        return more | claims

    async def verify(self, token: str, audience: str) -> Claims:
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") not in _ALGORITHMS:
                raise _rejected("it is not signed with a public key")
            return jwt.decode(
                token,
                jwt.PyJWK(await self._key(header.get("kid")), header["alg"]),
                _ALGORITHMS,
                options={"require": ["exp", "iat", "sub"]},
                audience=audience,
                issuer=self.url,
                leeway=_SKEW_SECONDS,
            )
        except jwt.InvalidAudienceError as error:
            raise _rejected(f"its audience is not {audience}") from error
        except jwt.ExpiredSignatureError as error:
            raise _rejected("it has expired") from error
        except jwt.PyJWTError as error:
            # Its text may quote the token.
            raise _rejected(f"it does not verify ({type(error).__name__})") from error

    async def _key(self, id: str | None) -> dict[str, Any]:
        url = (await self._metadata()).jwks_uri
        for again in (False, True):
            for key in (await self._keys.get(url, again=again)).keys:
                if key.get("use", "sig") == "sig" and id in (None, key.get("kid")):
                    return key
        raise _rejected("the identity provider does not publish its key")

    async def _metadata(self) -> _Metadata:
        url = f"{self.url.rstrip('/')}/.well-known/openid-configuration"
        metadata = await self._discovery.get(url)
        if metadata.issuer != self.url:
            log.error("CASEWRIGHT_OIDC_ISSUER must be spelt %r, as it does", metadata.issuer)
            raise _unavailable()
        return metadata

    def _client(self, metadata: _Metadata) -> AsyncOAuth2Client:
        settings = self._settings
        basic = "client_secret_basic" in metadata.token_endpoint_auth_methods_supported
        method = "client_secret_basic" if basic else "client_secret_post"
        return AsyncOAuth2Client(
            settings.oidc_client_id,
            settings.oidc_client_secret,
            token_endpoint_auth_method=method if settings.oidc_client_secret else "none",
            scope=list(dict.fromkeys(["openid", *settings.oidc_scopes.split()])),
            redirect_uri=settings.api_address(OIDC_CALLBACK_PATH),
            code_challenge_method="S256",
            # Its token is used at once, however short a life the issuer gave it.
            leeway=0,
            timeout=_TIMEOUT_SECONDS,
        )


@contextmanager
def _exchange(url: str) -> Iterator[None]:
    try:
        yield
    except AuthlibBaseError as error:
        if error.error == "invalid_grant":
            detail = "The identity provider's code has expired, or was already used."
            raise Refusal("unauthenticated", detail, "Sign in again.") from error
        log.error("%s refused: %.80s", url, error.error)
        raise _unavailable() from error
    except (httpx2.HTTPError, ValueError, TypeError) as error:
        cause = error if isinstance(error, httpx2.HTTPError) else "not what OpenID Connect defines"
        log.error("%s failed: %s, %s", url, type(error).__name__, cause)
        raise _unavailable() from error


def _unavailable() -> Refusal:
    detail = "The identity provider cannot be used; the log of model-owner has the cause."
    return Refusal("unavailable", detail, "Try again, or tell the operator.", service="issuer")


def _rejected(cause: str) -> Refusal:
    return Refusal("unauthenticated", f"The token is not accepted: {cause}.")
