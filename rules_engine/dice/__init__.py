"""Dice: where faces come from, how they are written, and their exact odds."""
