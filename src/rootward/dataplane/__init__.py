"""Where a packet would go, by the devices' own tables."""
