"""Draws all of a sheet's screen that is not play: editing, making a character, and everyone."""
