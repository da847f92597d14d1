"""rootward's tools for an assistant, over MCP."""
