"""The games that a book uses: finding them and trying them out."""
