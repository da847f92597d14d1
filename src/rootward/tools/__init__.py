"""The typed, read-only tools that a model's agents, `rootward ask` and `rootward mcp` all use."""
