"""Runs a network in Linux namespaces."""
