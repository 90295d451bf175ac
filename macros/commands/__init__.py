"""What each subcommand of `rollbook` does. The docstring of its function is its help."""
