"""What the two measures of the counter detectors are made of: `lab_counters.py` and `counter_simulator.py`."""
