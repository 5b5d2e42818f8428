"""The HTTP API and MCP."""
