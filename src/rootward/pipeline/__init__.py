"""The only wiring: inputs in, a Diagnosis out. One module for each job that a command or the service starts."""
