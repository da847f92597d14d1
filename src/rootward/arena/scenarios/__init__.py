"""The networks that a lab can run."""
