"""The names that readers' saves are kept under, which must outlast an author's changes."""
