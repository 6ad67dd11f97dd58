"""The registry. A tool exists, online and offline, by being listed in one of these."""

from casewright_mcp.tools.mutations import MUTATIONS
from casewright_mcp.tools.reads import READS
from casewright_mcp.tools.registers import REGISTERS

TOOLS = {tool.name: tool for tool in (*READS, *MUTATIONS, *REGISTERS)}
