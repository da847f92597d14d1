"""Commands and their output: pasted from a terminal, recorded from tools, or saved in a bundle."""
