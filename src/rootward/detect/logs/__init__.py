"""Private. Turns a storm of alerts into a diagnosis, through scope agents and their exchange."""
