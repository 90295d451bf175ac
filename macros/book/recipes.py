"""Reads a recipe: words with dice in them, and with links to the book's tables."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from macros.book.tables import TableIndex
from macros.recognise.tables.pieces import is_an_aside
from rules_engine import quoted, require, unknown
from rules_engine.basics.roller import rollable
from rules_engine.dice.notation.prose import find_dice, notation_of
from rules_engine.tables.recipes import Recipe
from rules_engine.words import slug

MAX_GAPS = 60
_LINK = r'\[[^\]]*\]\( *<?(?P<link>[^)>"]+?)>?(?: +"(?P<column>[^"]*)")? *\)'
_GAP = re.compile(_LINK + r"|\{(?P<dice>(?:[^{}]|\{[^{}]*\})+)\}")


def read_recipe(text: str, named: Callable[[str], str], tables: TableIndex) -> Recipe:
    """Split a text at its gaps. `named` gives the table that a link means."""
    recipe: list[str | dict[str, Any]] = []
    end = 0
    for found in _GAP.finditer(text):
        recipe += _with_dice(text[end : found.start()])
        if found["dice"]:
            recipe.append({"dice": rollable(found["dice"]).text})
        else:
            links = [each.strip() for each in found["link"].split("|")]
            among = list(map(named, links))
            recipe.append({"tables": among, **_column(found["column"], among, tables)})
        end = found.end()
    recipe += _with_dice(text[end:])
    require(len(recipe) <= 2 * MAX_GAPS + 1, f"One text may have at most {MAX_GAPS} rolls in it.")
    return [each for each in recipe if each]


def tables_for(recipes: Iterable[Recipe], url: str, tables: TableIndex) -> dict[str, Any]:
    """Where the book's tables are, if some recipes in the page at `url` need any."""
    gaps = (gap for recipe in recipes for gap in recipe if isinstance(gap, dict))
    return tables.shipped(url) if any("tables" in gap for gap in gaps) else {}


def _with_dice(text: str) -> Iterator[str | dict[str, Any]]:
    end = 0
    for found in find_dice(text):
        before = text[end : found.start()]
        is_text = before.endswith("\\") or is_an_aside(text[: found.start()], text[found.end() :])
        yield before.removesuffix("\\")
        yield found[0] if is_text else {"dice": rollable(notation_of(found)).text}
        end = found.end()
    yield text[end:]


def _column(name: str | None, among: list[str], tables: TableIndex) -> dict[str, int]:
    """Which scale and column a link's title picks."""
    if not name:
        return {}
    require(len(among) == 1, f"{quoted(name)} can pick a column of only one table.")
    table = tables.with_leads(among[0])[0]
    picks = {slug(scale.name): {"scale": n} for n, scale in enumerate(table.scales) if scale.name}
    for number, scale in reversed(list(enumerate(table.scales))):
        for column in table.columns_on(scale):
            picks[slug(table.columns[column])] = {"scale": number, "column": column}
    if slug(name) not in picks:
        raise unknown("column", name, filter(None, picks))
    return picks[slug(name)]
