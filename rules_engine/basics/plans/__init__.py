"""Writes plans: steps that a page's script follows to roll before Python has loaded."""
