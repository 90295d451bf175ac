"""Keeps what the engine worked out, so that a build repeats only what has changed."""
