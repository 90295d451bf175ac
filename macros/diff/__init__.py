"""What changed between two versions of a book, as their built pages show it."""
