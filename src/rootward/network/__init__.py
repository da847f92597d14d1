"""The vendor-neutral network model: typed facts that cite their line, the topology, and requests for more."""
