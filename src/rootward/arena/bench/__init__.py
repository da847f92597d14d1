"""The benchmark: suites of cases, runs of an agent over them, and their scores. docs/arena.md is the guide."""
