"""Obsidian's Markdown, and that of its best-known plugins."""
