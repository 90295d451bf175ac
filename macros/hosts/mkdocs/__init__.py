"""Builds a book with MkDocs."""
