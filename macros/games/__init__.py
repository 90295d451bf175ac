"""The games that a book uses: finding them, trying them out, and keeping their results."""
