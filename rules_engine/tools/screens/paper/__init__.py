"""Draws character sheets for printing."""
