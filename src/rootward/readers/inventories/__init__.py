"""Files that say which devices may be probed, and how to reach them."""
