"""Parsers for input files: syslog, alerts, command output, radio KPIs, topologies and inventories.

`inputs` is the entry point. `sources` and `archives` open the files, `dispatch` tells each one's format from its
content, `intake` redacts it, and `coverage` checks that every line is accounted for.
"""
