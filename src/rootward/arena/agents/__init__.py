"""The built-in agents, and the code that runs a class as one. An agent's sandbox holds no other part of the arena."""
