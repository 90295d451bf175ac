"""Names the attributes, tags and classes that parser rules leave in HTML for later steps."""

# How every attribute here starts. None is left in a finished page.
WORKING = "data-rb-"
# An element's line in its note's text.
LINE = "data-rb-line"
# The target of a link or an embed that is found by its name, as it was written.
NOTE = "data-rb-note"
# A block's ids, with spaces between.
BLOCK_IDS = "data-rb-blocks"
# A heading's words as they were typed, if a rule changes them.
TYPED = "data-rb-typed"
# The numbers that a span of dice names, by their names, as JSON.
VALUES = "data-rb-values"
# Marks the heading that is a note's title, and says whether the author wrote it.
TITLE = "data-rb-title"
WRITTEN, ADDED = "written", "added"

# The tag of an embed.
EMBED = "rb-embed"
# The class of a table of a page's own headings.
HEADINGS_LIST = "rb-headings"
# The class of an empty paragraph where a plugin's block was. It is worded in the page's language.
LEFT_OUT = "rb-left-out"
