"""Draws Font Awesome's icons from the pictures that come with Material, so no font is fetched."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from macros.html.tree import Element, Node, parse
from macros.markdown.dialects.homebrewery.layout.parts import line_of, restyle
from macros.problems import Level, Remark
from rules_engine.errors import quoted

_FONTS = {"fa": "solid", "fas": "solid", "far": "regular", "fab": "brands"}
_FONTS |= {f"fa-{folder}": folder for folder in _FONTS.values()}
_NAME = re.compile(r"fa-(?!(?:\d+x|lg|sm|xs|xl|fw|spin)$)([a-z0-9-]{1,60})")


def drawn(element: Element, remarks: list[Remark]) -> list[Node]:
    """An element, with the icon that its classes name. One that we lack is shown as its name."""
    classes = element.classes
    folder = next((_FONTS[each] for each in classes if each in _FONTS), None)
    named = (_NAME.fullmatch(each) for each in classes if each not in _FONTS)
    if not (folder and (name := next((found[1] for found in named if found), None))):
        return [element]
    words, after = name.replace("-", " "), element.children
    if picture := _picture(folder, name):
        restyle(element.fill(parse(picture).elements), ["twemoji"], "span")
        element.rewrite({**element.attrs, "role": "img", "aria-label": words})
    else:
        says = f"The icon {quoted(name)} is shown as its name."
        remarks.append(Remark(line_of(element), says, Level.NOTE))
        restyle(element.fill([words]), ["rb-brew-label"], "span")
    return [element, *after]


@cache
def _picture(folder: str, name: str) -> str | None:
    icons = distribution("mkdocs-material").locate_file("material/templates/.icons/fontawesome")
    files = (Path(str(icons), each, f"{name}.svg") for each in (folder, "solid", "brands"))
    return next((file.read_text("utf-8") for file in files if file.is_file()), None)
