"""Clients of the monitoring that a site already has: one file for each system, and the site file that names them.

A source gives what it fetched as files in a format that `readers` understands, so it parses no message itself.
"""
