"""A page's HTML as a tree."""
