"""Serving the built browser app, and the manual that is built with it."""

from pathlib import Path

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from casewright_core.refusal import Refusal

# The app's own addresses. Anything else stays a 404, so a mistyped API path never gets a page.
_PAGES = ("/", "/inbox", "/account", "/guidelines", "/cases/{rest:path}")
_POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "font-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    )
)
_PAGE_HEADERS = {"content-security-policy": _POLICY, "referrer-policy": "same-origin"}
# A worker has the policy of its own script. The one that reads PDFs decodes scans in WebAssembly.
_WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; frame-ancestors 'none'"


def serve_workbench(app: FastAPI, built: Path) -> None:
    index = built / "index.html"
    assets = StaticFiles(directory=built / "assets", check_dir=False)
    manual = StaticFiles(directory=built / "help", check_dir=False)

    def require_built() -> None:
        if not index.is_file():
            raise Refusal(
                "unavailable",
                "The browser app has not been built.",
                "Run `npm ci && npm run build` in services/web/ui.",
                service="web",
            )

    async def page(_: Request) -> Response:
        require_built()
        return FileResponse(index, headers=_PAGE_HEADERS)

    async def help_page(request: Request) -> Response:
        require_built()
        name = request.path_params.get("name") or "index"
        response = await manual.get_response(f"{name}.html", request.scope)
        response.headers.update(_PAGE_HEADERS)
        return response

    async def asset(request: Request) -> Response:
        response = await assets.get_response(request.path_params["name"], request.scope)
        # An asset's name holds a hash of its content.
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        response.headers["content-security-policy"] = _WORKER_POLICY
        return response

    for path in _PAGES:
        app.add_route(path, page)
    app.add_route("/help", help_page)
    app.add_route("/help/{name:path}", help_page)
    app.add_route("/assets/{name}", asset)
