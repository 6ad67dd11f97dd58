"""The registry. A tool exists, online and offline, by being listed in `reads` or `mutations`."""

from casewright_mcp.tools.mutations import MUTATIONS
from casewright_mcp.tools.reads import READS

TOOLS = {tool.name: tool for tool in (*READS, *MUTATIONS)}
