"""Answers requests to a tracker: its actions, its save, and other copies of its game."""
