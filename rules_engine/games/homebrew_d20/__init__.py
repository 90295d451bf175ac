"""Homebrew d20: one-shot rules with ideals, forms, a body that wears out, and luck."""
