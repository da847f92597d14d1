"""Readers of counters, states and probes over time. Each format fills `Samples`, and `settle.py` does the rest."""
