"""A book's pages, their diagnostics, and the index of what the book holds."""
