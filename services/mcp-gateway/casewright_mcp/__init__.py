"""The MCP transport and its tools."""
