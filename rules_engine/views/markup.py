"""Builds HTML. This is the one place where text is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeAlias

from rules_engine.language import english, tr

_VOID = frozenset({"input", "br", "hr", "img", "wbr"})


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
    pieces = []
    for child in children:
        if isinstance(child, str):
            pieces.append(child if isinstance(child, Html) else escape(str(child)))
        elif isinstance(child, int):
            pieces.append(str(child))
        elif child is not None:
            pieces.append(join(*child))
    return Html("".join(pieces))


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
    name, _, classes = selector.partition(".")
    opening = f'{name} class="{classes.replace(".", " ")}"' if classes else name
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += " " + key.rstrip("_").replace("_", "-")
            opening += "" if value is True else f'="{escape(str(value))}"'
    if name in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{join(*children)}</{name}>")
