"""A bestiary or a spell list. It is all in the page, and a script filters and sorts it."""

import json
import posixpath
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from macros.book.index import Listed
from macros.book.page import BookPage
from macros.data.numbers import orders_of
from macros.data.table import MAX_ROWS, DataFile, Named, cell_text, matched
from macros.markdown.inline import without_wiki_links
from rules_engine import quoted, require, unknown
from rules_engine.language import tr, tr_n
from rules_engine.views.markup import Html, tag
from rules_engine.words import sentence, slug

MAX_COLUMNS = 8
_USUAL_COLUMNS, _SHORT = 4, 24
# A range with more ends than this is typed, and not picked from menus.
_MOST_STEPS = 60
_OWN_SETTINGS = frozenset({"title", "name", "aliases", "tags", "hide", "search", "template"})


@dataclass
class Entry:
    """One row: its values by column, and its page's address or else its stat block."""

    name: str
    values: Named
    address: str = ""
    block: str = ""
    anchor: str = ""


def from_rows(data: DataFile) -> list[Entry]:
    """The entries of a data file."""
    key = data.name_column
    rows = (Named(zip(data.columns, values, strict=True)) for _, values in data.rows)
    return [Entry(cell_text(row.pop(data.columns[key])), row) for row in rows]


def from_folder(
    folder: str, pages: Sequence[Listed], page: BookPage, wanted: Sequence[str]
) -> list[Entry]:
    """The pages under a folder that have any of the wanted front matter."""
    path = posixpath.normpath(posixpath.join(page.folder, folder))
    start = f"{path}/".removeprefix("./").lstrip("/")
    others = (each for each in pages if each.file and each.file != (page.file or page.path))
    inside = [each for each in others if each.file.startswith(start)]
    if not inside:
        known = {
            posixpath.relpath(posixpath.dirname(p.file) or ".", page.folder or ".") for p in pages
        }
        raise unknown("file, or folder of pages,", folder, known)
    entries, shown = [], without_wiki_links if page.file else str
    for each in inside:
        given = ((str(key), value) for key, value in each.meta.items() if value is not None)
        values = Named(
            (
                key,
                [shown(e) for e in value if e is not None] if type(value) is list else shown(value),
            )
            for key, value in given
        )
        entries.append(Entry(each.title, values, page.root + each.url))
    chosen = [entry for entry in entries if any(entry.values.get(name) for name in wanted)]
    require(len(chosen or entries) <= MAX_ROWS, f"A catalogue has at most {MAX_ROWS:,} entries.")
    return sorted(chosen or entries, key=lambda entry: _in_order(entry.name))


def draw(
    entries: Sequence[Entry],
    title: str,
    columns: Sequence[str],
    filters: Sequence[str],
    anchor: str,
    order: Mapping[str, Sequence[object]],
) -> Html:
    """The catalogue, with its controls. `order` lists the values of columns such as Size."""
    known = {matched(key): key for entry in reversed(entries) for key in entry.values}
    asked = [name for name in (*columns, *filters) if matched(name) != "name"]
    for name in (*asked, *order):
        if matched(name) not in known:
            raise unknown("column", name, known)
    named = [known[matched(name)] for name in columns or filters if matched(name) != "name"]
    shown = named or _usual(entries)
    require(len(shown) <= MAX_COLUMNS, f"A catalogue shows at most {MAX_COLUMNS} columns.")
    every = list(dict.fromkeys([*shown, *(known[matched(name)] for name in asked)]))
    cells = {name: [entry.values.get(name, "") for entry in entries] for name in every}
    orders = {
        name: orders_of({row: cell_text(cell) for row, cell in enumerate(column) if cell})
        for name, column in cells.items()
    }
    worded = {known[matched(name)]: values for name, values in order.items()}
    ranks = {n: _ranks(n, cells[n], values) for n, values in worded.items() if n in cells}
    orders |= {name: {} for name in ranks}
    rows = []
    for row, entry in enumerate(entries):
        keys = {slug(n): orders[n].get(row) if orders[n] else cells[n][row] for n in every}
        keys |= {f"{slug(n)}#": ranks[n].get(cell_text(cells[n][row]).lower()) for n in ranks}
        line = [
            tag(
                "span",
                cell_text(cells[name][row]),
                data_label=sentence(name) if orders[name] else None,
            )
            for name in shown
        ]
        rows.append(_row(entry, line, keys))
    controls = [
        _filter(n, cells[n], orders[n], ranks.get(n, {}))
        for n in every
        if matched(n) in map(matched, filters)
    ]
    sorts = [
        tag("button.rb-sort", label, type="button", value=slug(name))
        for name, label in [("name", tr("Name")), *((each, sentence(each)) for each in shown)]
    ]
    form = tag(
        "form",
        tag(
            "input.rb-filter",
            type="search",
            name="q",
            placeholder=tr("Search"),
            aria_label=tr("Search: {title}", title=title),
        ),
        controls,
        tag(
            "div.rb-row",
            tag("output", tr_n("{n} entry", "{n} entries", len(entries))),
            tag("button.rb-button", tr("Pick one"), type="button", name="pick"),
            tag("button.rb-button", tr("Clear"), type="reset"),
            tag("button.rb-link", tr("Copy link"), type="button", data_link=f"#{anchor}"),
        ),
        tag("div.rb-sorts", sorts, role="group", aria_label=tr("Sort by")),
        autocomplete="off",
    )
    return tag(
        "rb-catalogue",
        form,
        tag("ul", rows),
        # Material stops leaving out at the first end tag of the same name, so this is not the ul's.
        data_search_exclude=True,
        id=anchor,
        data_linkable=title,
        style=f"--columns:{max(len(shown), 1)}",
    )


def _ranks(name: str, cells: Sequence[Any], values: Sequence[object]) -> dict[str, int]:
    """The place of each value of a column, in lower case, in the order that an author gave."""
    example = f'order={{"{name}": ["Small", "Large"]}}'
    require(isinstance(values, list | tuple), f"Give an order as a list, as in {example}.")
    places = {matched(str(value)): place for place, value in enumerate(values)}
    texts = [cell_text(cell) for cell in cells if cell]
    for text in texts:
        says = f"The order for {quoted(name)} leaves out {quoted(text)}."
        require(matched(text) in places, says)
    return {text.lower(): places[matched(text)] for text in texts}


def _in_order(text: str) -> str:
    """What a text sorts by, so that Ärger comes before Bär."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _usual(entries: Sequence[Entry]) -> list[str]:
    """The first few columns that are short."""
    names = [name for name in entries[0].values if matched(name) not in _OWN_SETTINGS]
    short = (
        n for n in names if all(len(cell_text(e.values.get(n, ""))) <= _SHORT for e in entries)
    )
    return list(short)[:_USUAL_COLUMNS]


def _row(entry: Entry, line: Sequence[Html], keys: Mapping[str, object]) -> Html:
    name = tag("b", entry.name)
    inside = (
        tag("a.rb-line", name, line, href=entry.address)
        if entry.address
        else tag("details", tag("summary.rb-line", name, line), Html(entry.block))
    )
    written = json.dumps(keys, separators=(",", ":"), ensure_ascii=False)
    return tag("li", inside, data_keys=written, id=entry.anchor or None)


def _filter(
    name: str, cells: Sequence[Any], orders: Mapping[int, float], ranks: Mapping[str, int]
) -> Html:
    label, key = sentence(name), slug(name)
    if not orders:
        each = (
            one for cell in cells for one in (cell if isinstance(cell, list) else [cell]) if one
        )
        # Of the ways in which a value is spelt, the commonest is shown.
        spelt = reversed(Counter(map(cell_text, each)).most_common())
        distinct = {text.lower(): text for text, _ in spelt}
        values = sorted(distinct, key=lambda value: (ranks.get(value, 0), _in_order(value)))
        options = [tag("option", distinct[value], value=value) for value in values]
        menu = tag(
            "select",
            tag("option", tr("Any"), value=""),
            options,
            name=f"is-{key}",
            aria_label=label,
        )
        return tag("div.rb-field", tag("span", label), menu)
    steps = {
        order: cell_text(cells[row])
        for row, order in sorted(orders.items(), key=lambda each: each[1])
    }
    ends = []
    # Translators: The two ends of a range of numbers to filter by.
    lowest = "from", tr("From"), tr("{column} from", column=label)
    highest = "to", tr("To"), tr("{column} to", column=label)
    for end, says, spoken in (lowest, highest):
        given = {"name": f"{end}-{key}", "aria_label": spoken}
        options = [
            tag("option", text, value=repr(order).removesuffix(".0"))
            for order, text in steps.items()
        ]
        ends.append(
            tag("select", tag("option", says, value=""), options, **given)
            if len(steps) <= _MOST_STEPS
            else tag("input", type="number", step="any", placeholder=says, **given)
        )
    return tag("div.rb-field", tag("span", label), tag("div.rb-entry", ends))
