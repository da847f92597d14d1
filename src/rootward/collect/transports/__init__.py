"""Ways to put a command to a device."""
