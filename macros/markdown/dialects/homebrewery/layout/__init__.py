"""Turns a brew's printed pages into one column. It works on HTML, which braces and tags share."""
