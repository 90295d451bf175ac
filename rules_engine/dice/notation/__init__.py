"""Dice notation: reading it, keeping it within limits, rolling it and describing it."""
