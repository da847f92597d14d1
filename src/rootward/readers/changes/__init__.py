"""Where a site keeps its changes: diffs, command logs and a collector's repository. Also what a change is meant to do."""
