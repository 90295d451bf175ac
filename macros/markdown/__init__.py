"""Reads a page's Markdown: its private parts, its macros, and where each line was written."""
