"""Checks on a snapshot of the network's state, and the tests that they ask for."""
