"""Tells the pictures that a reader needs from those that decorate a printed page."""

import re

from macros.html.tree import Element
from macros.markdown.dialects.homebrewery.layout.parts import is_placed, line_of
from macros.problems import Level, Remark

_MAP = re.compile(r"(?i)(?<![a-z])(?:battle)?maps?(?![a-z])")
# With the words that the Homebrewery's snippets start with.
_DECORATION = re.compile(
    r"(?i)^(?:image|img|alt[- ]text)?$|background|border|stain|blot|splat|watercolou?r|homebrew mug"
)
_LEFT_OUT = (
    "Left out a picture that decorates the printed page. "
    "To show it, say what it is of, as in ![The old mill](mill.png)."
)


def clear_decoration(page: Element, remarks: list[Remark], *, is_cover: bool) -> None:
    """Leave out each picture that is placed on the page and is not described. A cover keeps one."""
    pictures = [e for e in page.descendants(lambda each: each.has_class("logo")) if e.tag == "img"]
    for picture in pictures[is_cover:]:
        words, address = picture.attrs.get("alt", "").strip(), picture.attrs.get("src", "")
        is_wanted = _MAP.search(f"{words} {address}") or not _DECORATION.search(words)
        if not is_wanted and any(map(is_placed, (picture, *picture.ancestors()))):
            remarks.append(Remark(line_of(picture), _LEFT_OUT, Level.NOTE))
            picture.replace()
