"""What changed, what each change loses in the model, and whether that is what went wrong."""
