"""The programs that build a book, MkDocs and Zensical, and the themes that they use."""
