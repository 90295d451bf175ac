"""`#Title` and `##1st Level`: the legacy renderer needs no space after a heading's marks."""

import re
from functools import partial

from markdown_it import MarkdownIt

from macros.markdown.dialects.shared.headings import tight_heading
from macros.markdown.dialects.tokens import ENDS_TEXT

# After one mark, a figure or a small letter is more likely “#1” or a tag.
_HEADING = re.compile(r"(#{2,6}(?=[\w*])|#(?=[A-Z])|#{1,6}(?=\xa0))\s*(.*[^ #])[ #]*")


def headings(md: MarkdownIt) -> None:
    """Read more such headings than other dialects do."""
    rule = partial(tight_heading, pattern=_HEADING)
    md.block.ruler.at("tight_heading", rule, ENDS_TEXT)
