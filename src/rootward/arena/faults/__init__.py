"""Faults as declarations: read, placed by a seed, injected and verified."""
