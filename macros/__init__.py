"""Rollbook at build time: macros, the Markdown extension, runtime packing and the command line."""
