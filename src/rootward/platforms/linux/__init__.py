"""Command output in, facts out."""
