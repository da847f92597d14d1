"""Emulated networks with injected faults, on which any agent can be tried."""
