"""Diffs, command logs and a collector's repository, and what a change is meant to do."""
