"""The `dice` attribute, by which an author names a table's dice or turns its roller off."""

import re
from collections.abc import Sequence

from macros.html.tree import Element, text_of
from macros.recognise.dice import OPT_OUT
from macros.recognise.tables.cells import Cell
from rules_engine.dice.letter import as_d

OFF = ("none", "no", "off", "false")
# The attribute as it is typed, where the book has no `attr_list` to read it.
_TYPED = re.compile(r"\{:? *(?:data-)?dice *= *([^{}]*?) *\}")


def attribute_of(element: Element, head: Sequence[Cell], above: Sequence[Element]) -> str | None:
    """The attribute: from the `table` macro, on the table, in its first row, or just above it."""
    for each in element.ancestors():
        if "data-file" in each.attrs:
            return each.attrs.get("data-dice")
    cells = [cell.element for cell in head if cell.element]
    inside = [e for cell in cells for e in cell.descendants(lambda each: each.tag == "code")]
    for each in (element, *cells, *inside, *above):
        for index, child in enumerate(each.children):
            typed = _TYPED.search(child) if isinstance(child, str) else None
            if typed and _is_ours(value := text_of([typed[1]]).strip("\"'“”‘’")):
                each.children[index] = typed.string.replace(typed[0], "")
                for cell in head:
                    cell.text = _TYPED.sub("", cell.text).strip()
                return value
        # Inside a cell, `data-dice` is more likely for a script of the author's.
        for name in ("dice",) if each in inside else ("dice", "data-dice"):
            if name in each.attrs and _is_ours(each.attrs[name]):
                return each.attrs[name]
    return "none" if element.has_class(OPT_OUT) else None


def _is_ours(value: str) -> bool:
    """Whether a `dice` attribute is meant for us. A book may have its own, as `{dice=3}`."""
    with_d = as_d(value, is_sure=True)
    return value.lower() in OFF or bool(re.search(r"(?i)\dd|d[\d%]|\bdf\b", with_d))
