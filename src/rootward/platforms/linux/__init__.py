"""Linux: the commands that are sent to it, and the parsers of what its programs print."""
