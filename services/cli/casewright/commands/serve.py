"""`casewright serve`."""

from typing import Annotated

import typer

from casewright.commands.arguments import DEFAULT_DATA, Data, Database, setting


def serve(
    data: Data = DEFAULT_DATA,
    host: Annotated[str, setting("host", "ADDRESS", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, setting("port", "PORT", "For browsers and REST.", min=1, max=65_535)
    ] = 8080,
    mcp_port: Annotated[
        int, setting("mcp-port", "PORT", "For MCP clients.", min=1, max=65_535)
    ] = 8081,
    nats: Annotated[
        str | None, setting("nats", "URL", "Run each service as a process, over this broker.")
    ] = None,
    redis: Annotated[
        str | None, setting("redis", "URL", "The cache that goes with --nats.")
    ] = None,
    database: Database = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Load an example case, with a draft to review.")
    ] = False,
) -> None:
    """Run the server: in one process, or with --nats and --redis as one for each service."""
    from casewright.running import whole

    given = {"host": host, "port": port, "mcp_port": mcp_port}
    given |= {"nats": nats, "redis": redis, "database": database}
    whole.serve(data.absolute(), {name: v for name, v in given.items() if v}, demo=demo)
