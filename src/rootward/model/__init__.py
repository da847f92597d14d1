"""Plain typed data that every other part shares: Resource, Evidence, Anomaly, findings and the Diagnosis."""
