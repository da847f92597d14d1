"""A made-up site, its traffic and its faults, as its monitoring would record them."""
