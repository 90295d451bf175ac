"""The Homebrewery's Markdown, with that of its legacy renderer and of GM Binder."""
