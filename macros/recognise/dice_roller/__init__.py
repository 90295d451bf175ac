"""Reads the `dice:` spans of Dice Roller, a plugin for Obsidian."""
