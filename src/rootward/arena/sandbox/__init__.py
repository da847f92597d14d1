"""Keeps an agent under test from changing the lab, reading its truth or leaving it."""
