"""The guidelines as MCP resources. They hold no case content."""

import json
from collections.abc import Mapping

from mcp import types
from mcp.shared.exceptions import MCPError

from casewright_core.guidelines import CREDIT, Guideline

_ALL = "casewright://guidelines"
_JSON = "application/json"
TEMPLATES = [
    types.ResourceTemplate(
        uri_template=f"{_ALL}/{{id}}",
        name="guideline",
        description="One guideline, by an id such as CL.1.",
        mime_type=_JSON,
    )
]


def listing(catalogue: Mapping[str, Guideline]) -> list[types.Resource]:
    about = "Every guideline's summary, roles and review question. Findings cite them by id."
    whole = types.Resource(uri=_ALL, name="guidelines", description=about, mime_type=_JSON)
    return [whole] + [
        types.Resource(uri=f"{_ALL}/{id}", name=id, description=each.summary, mime_type=_JSON)
        for id, each in catalogue.items()
    ]


def read(catalogue: Mapping[str, Guideline], uri: str) -> types.ReadResourceResult:
    if uri == _ALL:
        # The official text of them all would be more than a result may hold.
        brief = [each.model_dump(exclude={"official", "link"}) for each in catalogue.values()]
        document = {"items": brief}
    elif uri.startswith(f"{_ALL}/") and (one := catalogue.get(uri.removeprefix(f"{_ALL}/"))):
        document = one.model_dump()
    else:
        raise MCPError(types.INVALID_PARAMS, f"The resources are {_ALL} and {_ALL}/ID, as CL.1.")
    text = json.dumps(document | {"credit": CREDIT}, ensure_ascii=False)
    contents = types.TextResourceContents(uri=uri, mime_type=_JSON, text=text)
    return types.ReadResourceResult(contents=[contents])
