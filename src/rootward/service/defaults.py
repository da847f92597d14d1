"""The service's defaults. They stand apart so that --help can show them without loading it."""

RATE = 1000
"""Requests a second from one address, after a burst of five seconds' worth."""
QUIET = 10
"""Seconds with no new evidence, after which an incident is settled."""
KEEP_DAYS = 30
MAX_QUESTIONS = 2
"""That are answered at once."""
