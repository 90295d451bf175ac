"""Builds HTML. This is the one place where text is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from rules_engine.language import english, tr

_VOID = frozenset({"input", "br", "hr", "img", "wbr"})
_TEXT = (str, int)


class Html(str):
    """Text that is already markup. Anything else is escaped on its way into a page."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def escape(text: str) -> str:
    """Make text safe both between tags and inside a quoted attribute."""
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def join(*children: Content) -> Html:
    """Join markup and text, escaping the text and skipping None."""
    return Html(_joined(children))


def _joined(children: Iterable[Content]) -> str:
    pieces: list[str] = []
    for child in children:
        if isinstance(child, Html):
            pieces.append(child)
        elif isinstance(child, _TEXT):
            pieces.append(escape(str(child)))
        elif child is not None:
            pieces.append(_joined(child))
    return "".join(pieces)


def woven(message: str, /, **parts: Content) -> Html:
    """A `Wording` with markup for its values, such as a link in the middle of a sentence."""
    gaps = {name: f"{{{name}}}" for name in parts}
    pieces = re.split(r"\{(\w+)\}", tr(english(message), **gaps))
    return join(parts[piece] if index % 2 else piece for index, piece in enumerate(pieces))


def link_button(anchor: str, name: str) -> Html:
    """A button that copies the link to something in the page."""
    label = tr("Copy link to {name}", name=name)
    return tag("button.rb-anchor", type="button", data_link=f"#{anchor}", aria_label=label)


def tag(selector: str, /, *children: Content, **attributes: object) -> Html:
    """Write an element: `tag("p.rb-note", text, data_tone="good")`.

    An attribute that is None or False is left out, and one that is True has no value.
    """
    opening, closing = _ends(selector)
    for key, value in attributes.items():
        if value is True:
            opening += _attribute(key)
        elif value is not None and value is not False:
            opening += f'{_attribute(key)}="{escape(str(value))}"'
    return Html(f"{opening}>{_joined(children)}{closing}" if closing else f"{opening}>")


@lru_cache(maxsize=512)
def _ends(selector: str) -> tuple[str, str]:
    name, _, classes = selector.partition(".")
    opening = f'<{name} class="{classes.replace(".", " ")}"' if classes else f"<{name}"
    return opening, "" if name in _VOID else f"</{name}>"


@lru_cache(maxsize=512)
def _attribute(key: str) -> str:
    return " " + key.rstrip("_").replace("_", "-")
