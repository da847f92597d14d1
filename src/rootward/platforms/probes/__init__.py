"""The command for each request, and the list of all that may be sent."""
