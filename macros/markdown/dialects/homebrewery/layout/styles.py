"""Keeps the styles that say something, and leaves out those that place things on a page."""

import re

from macros.html.tree import Element, Node
from macros.markdown.dialects.homebrewery.layout.parts import styles_of

_KEPT = frozenset(
    "text-align font-weight font-style font-variant text-decoration text-transform".split()
)
_WORDS = re.compile(r"[\w -]+")
_COLOUR = re.compile(r"#[0-9a-f]{3,8}|[a-z]+|(?:rgb|hsl)a?\([\d\s.,%/]+\)")
# These only suit the paper that was behind them.
_PLAIN = re.compile(r"black|white|#(?:000|fff){1,2}|none|transparent|inherit|initial|unset")
_LENGTH = re.compile(r"[\d.]+(?:px|r?em|cm|mm|in|pt|%)")


def restyled(element: Element) -> list[Node]:
    """An element with only those styles. Our stylesheet makes its colours suit light and dark."""
    if element.tag == "svg" or not element.attrs.keys() & {"style", "color", "bgcolor"}:
        return [element]
    given, attrs = styles_of(element), element.attrs.copy()
    kept = {name: v for name, v in given.items() if name in _KEPT and _WORDS.fullmatch(v)}
    colours = {
        "--brew-ink": given.get("color", attrs.pop("color", "")),
        "--brew-tint": given.get(
            "background-color", given.get("background", attrs.pop("bgcolor", ""))
        ),
    }
    kept |= {name: v.lower() for name, v in colours.items() if _is_colour(v.lower())}
    if element.tag == "img":
        kept |= _size(given)
    attrs["style"] = ";".join(f"{name}:{value}" for name, value in kept.items())
    element.rewrite({name: value for name, value in attrs.items() if value or name != "style"})
    return [element]


def _is_colour(value: str) -> bool:
    return bool(_COLOUR.fullmatch(value)) and not _PLAIN.fullmatch(value)


def _size(given: dict[str, str]) -> dict[str, str]:
    """A picture's size as a limit, so that an icon stays small and nothing outgrows a phone."""
    if _LENGTH.fullmatch(width := given.get("width", "")):
        return {"max-width": f"min({width},100%)"}
    height = given.get("height", "")
    return {"max-height": height} if _LENGTH.fullmatch(height) and "%" not in height else {}
