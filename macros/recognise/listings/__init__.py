"""Reads the things that a data file, a table, some headings or a folder of pages list."""
