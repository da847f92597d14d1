"""The `rootward` command: one module for each subcommand, and the options and output that they share."""
