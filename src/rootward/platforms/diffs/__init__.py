"""Differences between two texts of a configuration: finding them, reading them, and taking them back."""
