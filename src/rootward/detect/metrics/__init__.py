"""Finds anomalies in counters, states, levels and probes over time. docs/series.md gives each rule and its reason."""
