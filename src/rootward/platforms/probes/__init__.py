"""Every command that may be sent."""
