"""The languages of a book, from gettext catalogues: ours, and then its author's own."""
