"""FRR's configuration and `show` commands."""
