"""What an agent may do to a lab, served over MCP."""
