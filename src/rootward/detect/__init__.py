"""Detectors, one package for each signal. They read, and return findings: no I/O, no confidence, no sentences."""
