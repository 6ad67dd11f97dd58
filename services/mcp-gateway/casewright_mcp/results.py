"""Answers and refusals as tool results."""

from mcp import types

from casewright_core.refusal import Refusal
from casewright_mcp.truncation import JsonObject, as_text, truncate

_REST = {
    "stale-revision": "get_draft_events, after the revision you sent, lists every change.",
    "draft-conflict": "describe_change_group gives each group's operations and its dependents.",
}


def success(document: JsonObject) -> types.CallToolResult:
    text = types.TextContent(text=as_text(document))
    return types.CallToolResult(content=[text], structured_content=document)


def failure(refusal: Refusal) -> types.CallToolResult:
    rest = _REST.get(refusal.code, "get_draft_status gives the present state of every group.")
    text = types.TextContent(text=as_text(truncate(refusal.problem(), rest)))
    return types.CallToolResult(content=[text], is_error=True)
