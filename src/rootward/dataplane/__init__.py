"""Traces a flow through the devices' own tables, ACLs and flow entries, and judges BGP policy. Pure."""
