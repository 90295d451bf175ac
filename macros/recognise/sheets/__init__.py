"""Reads a character sheet from its author's YAML."""
