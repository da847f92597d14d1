"""Finds a root cause in what devices say to read-only commands: asked live, saved or pasted."""
