"""Gives a folder of notes the shape of a book: its pages, their titles and its menu."""
