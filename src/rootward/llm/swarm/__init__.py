"""XiHe's swarms: scope agents in which a model makes the search's choices, their exchange, and their vote."""
