"""What mdBook adds to Markdown."""
