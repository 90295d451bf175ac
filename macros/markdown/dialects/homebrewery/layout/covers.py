"""Makes a cover into a title, with its other words and its picture below."""

from macros.html.tree import HEADINGS, Element
from rules_engine.views.markup import escape

# GM Binder's title.
_TITLE = "cover-header"
_COVERS = frozenset({"frontCover", "insideCover", "partCover", "backCover", _TITLE})


def is_cover(page: Element) -> bool:
    """Whether a page is marked as one."""
    return any(_COVERS.intersection(each.classes) for each in page.descendants())


def lay_out_cover(page: Element, titles: set[str]) -> None:
    """Put its first heading first. One that is among the `titles` of earlier covers is left out."""
    for title in (each for each in page.elements if each.has_class(_TITLE)):
        title.fill([escape(title.text)]).rewrite({}, "h1")
    headings = [each for each in page.elements if each.tag in HEADINGS]
    repeats = [each for each in headings if each.text.casefold() in titles]
    titles.update(each.text.casefold() for each in headings)
    left_out = [*repeats, *(each for each in page.elements if each.tag == "hr")]
    for subtitle in headings[1:]:
        subtitle.rewrite({"class": "rb-brew-subtitle"}, "p")
    rest = [node for node in page.children if node not in headings[:1]]
    page.fill(node for node in [*headings[:1], *rest] if node not in left_out)
