"""Reads the Markdown of other tools. Each is CommonMark, with a parser rule for each addition."""
