"""What Docsify adds to Markdown."""
