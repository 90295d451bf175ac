"""What Jekyll, with kramdown, Liquid and the theme Just the Docs, adds to Markdown."""
