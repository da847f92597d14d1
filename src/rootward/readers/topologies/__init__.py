"""Readers of topologies, one module for each format. `registry` lists them."""
