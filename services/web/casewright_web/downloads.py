"""Files as responses. Their names and content are the user's, so neither is trusted."""

import json
import re
from collections.abc import AsyncIterable
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from casewright_wire.messages.files import Download

# Proxies commonly allow 4 KB for all the headers of a response.
_LOSSES_ROOM = 2_000


def attachment(download: Download, *, with_losses: bool = False) -> Response:
    headers = _headers(download.name, download.media_type)
    if with_losses:
        headers["Casewright-Loss-Count"] = str(len(download.losses))
        headers["Casewright-Losses"] = _first_losses(download.losses)
    return Response(download.content, headers=headers)


def streamed_attachment(name: str, media_type: str, pieces: AsyncIterable[bytes]) -> Response:
    """If `pieces` raises, the connection is cut, so that no client takes a part for the whole."""
    return StreamingResponse(pieces, headers=_headers(name, media_type))


def _headers(name: str, media_type: str) -> dict[str, str]:
    # The type is set as a header, or a charset would be added that the bytes may not be in.
    return {"Content-Disposition": _disposition(name), "Content-Type": media_type}


def _disposition(name: str) -> str:
    printable = "".join(c if c.isprintable() and c not in '/\\:"' else "_" for c in name)
    # Cut from the front, to keep the extension.
    name = printable[-150:].strip(". ") or "case"
    plain = re.sub(r"[^A-Za-z0-9 ._()-]", "_", name)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"


def _first_losses(losses: list[str]) -> str:
    """As many as fit, as a JSON array in ASCII."""
    shown: list[str] = []
    for loss in losses:
        if len(json.dumps([*shown, loss])) > _LOSSES_ROOM:
            break
        shown.append(loss)
    return json.dumps(shown).replace("\x7f", "\\u007f")
