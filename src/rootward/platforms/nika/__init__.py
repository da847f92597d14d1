"""The output of NIKA's own tools, and the networks that its tasks describe."""
