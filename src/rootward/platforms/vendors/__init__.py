"""Vendors' devices. Each is a YAML file of commands, and of the templates that read them."""
