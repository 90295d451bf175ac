"""Moves out of a heading or a table's header the words that a brew's styles showed elsewhere."""

from macros.html.tree import HEADINGS, Element, Node
from macros.markdown.dialects.homebrewery.layout.parts import is_placed

# More than this in one part of a heading is a tooltip.
_MOST_LETTERS = 150


def with_asides(element: Element) -> list[Node]:
    """A heading with its tooltips below it, or a table with the labels over its header."""
    if element.tag in HEADINGS:
        asides = [each for each in element.elements if len(each.text) > _MOST_LETTERS]
    elif element.tag == "table":
        cells = (each for each in element.descendants() if each.tag == "th")
        asides = [each for cell in cells for each in cell.elements if is_placed(each) and each.text]
    else:
        return [element]
    if element.text == " ".join(each.text for each in asides):
        return [element]
    for each in asides:
        each.replace()
        each.rewrite({"class": "rb-brew-small"}, "div")
    return [element, *asides] if element.tag in HEADINGS else [*asides, element]
