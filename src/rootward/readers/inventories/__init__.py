"""Readers of inventories (Ansible, Containerlab and rootward's own): which devices to probe, and how to reach them."""
