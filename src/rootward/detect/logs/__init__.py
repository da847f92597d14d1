"""Logs and alerts: one name, one clock and one meaning for each record, and then anomalies."""
