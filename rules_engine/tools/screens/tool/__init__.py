"""Draws a tool that has no save: a roller, a worked example or a panel of rulings."""
