"""Builds a knowledge pack from a site's history.

`causes` learns from labelled cases, `history` and the `hawkes` modules from unlabelled alarms, and `radio` from radio
sessions. `templates` mines signatures for unrecognized messages, and `draft` writes the pack.
"""
