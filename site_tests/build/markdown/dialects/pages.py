"""Reads some Markdown in a dialect, into HTML that is short enough to compare."""

import re
from pathlib import Path

from macros.markdown.dialects.choice import DIALECTS
from macros.markdown.dialects.tokens import Reading

NOWHERE = Path("/nowhere")


def shortened(markup):
    """Some HTML without its lines' numbers, or line ends beside its tags."""
    return re.sub(r' data-rb-line="\d+"|(?<=>)\n|\n(?=<)', "", markup)


def html_of(dialect, text):
    return shortened(DIALECTS[dialect](NOWHERE).html(text, Reading("a.md")))


def links_of(page):
    return [each.attrs.get("href") for each in page.root.descendants() if each.tag == "a"]


def body_of(page):
    """A page's words, less its title."""
    return " ".join(filter(None, (each.text for each in page.root.elements if each.tag != "h1")))
