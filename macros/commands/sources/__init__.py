"""What a command is run on: a book with its `mkdocs.yml`, a bare folder, or a single file."""
