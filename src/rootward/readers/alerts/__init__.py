"""Readers of alerts, one module for each format. `registry` lists them."""
