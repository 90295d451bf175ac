"""What each subcommand of `rollbook` does. Its docstring is its help."""
