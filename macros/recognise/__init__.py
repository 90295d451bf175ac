"""Finds dice, random tables and terms in a page, and gives typed models of them."""
