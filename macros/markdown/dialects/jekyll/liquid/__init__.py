"""Runs the Liquid in a page, with the variables, tags and filters that Jekyll adds."""
