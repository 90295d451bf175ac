"""Draws a tracker as a board: pieces that are tapped to choose who acts, and on whom."""
