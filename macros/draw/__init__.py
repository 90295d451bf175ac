"""Draws macros and recognised models as HTML."""
