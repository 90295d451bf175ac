"""Finishes a built site with scripts, styles, search and redirects, and prints it as PDFs."""
