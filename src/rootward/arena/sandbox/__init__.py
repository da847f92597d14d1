"""Sandboxes for an agent and its commands, so that it cannot change the lab, read the truth or reach other hosts."""
