"""Connects a tracker to a live table, at which several devices play one game."""
