"""Reads the creatures of Fantasy Statblocks, a plugin for Obsidian."""
