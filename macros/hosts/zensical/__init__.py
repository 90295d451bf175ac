"""Builds a book with Zensical, which has no plugins. Nothing here needs MkDocs."""
