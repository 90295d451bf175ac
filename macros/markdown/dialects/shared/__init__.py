"""The parser rules that more than one dialect has."""
