"""`casewright mcp`: the agent tools, for MCP clients that start a program."""

import os
from pathlib import Path
from typing import Annotated

import typer


def mcp(
    url: Annotated[
        str | None,
        typer.Option(help="Bridge to this gateway, with the agent token in CASEWRIGHT_TOKEN."),
    ] = None,
    offline: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Serve this case file, read-only, with no server."
        ),
    ] = None,
) -> None:
    """Serve MCP on standard input and output."""
    import asyncio

    if url is not None and offline is None:
        from casewright.stdio.bridge import bridge

        asyncio.run(bridge(url, os.environ.get("CASEWRIGHT_TOKEN", "")))
    elif offline is not None and url is None:
        from casewright.stdio.offline import serve_file

        asyncio.run(serve_file(offline))
    else:
        raise typer.BadParameter("give either --url or --offline.")
