"""Stat blocks from a game or from a data file, drawn by a template that an author can replace."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template, TemplateError
from markupsafe import Markup

from macros.book.page import BookPage
from macros.data.files import DataFiles
from macros.data.statblocks.lines import ABILITIES, label_for
from macros.data.structured import Action, read_entry
from macros.data.table import DataFile, Named, cell_text, matched
from rules_engine.errors import RulesError, quoted, require, unknown
from rules_engine.language import tr
from rules_engine.tools import Game, StatBlock
from rules_engine.views.markup import Html, join, link_button, tag
from rules_engine.views.tables import Value, cell_of
from rules_engine.words import sentence, slug

# Turns an author's text into markup.
Prose = Callable[[str], Html]

_OBSIDIAN_KIND = ("size", "type", "subtype", "alignment")
_OBSIDIAN_OWN = (
    "name layout columns columnWidth columnHeight forceColumns image dice render bestiary".split()
)
_USUAL = Path(__file__).parent.with_name("templates") / "stat_block.html"
_JINJA = Environment(
    autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_JINJA.globals["tr"] = tr


class Layout(NamedTuple):
    """A template's name and its text."""

    name: str
    source: str


def layout_for(data: DataFiles, folder: str, name: str) -> Layout:
    """The template that a page names, or else the book's own, or else ours."""
    path = data.find(folder, name) if name else data.docs / "templates" / _USUAL.name
    sources = (data.template(each) for each in (path, _USUAL))
    return Layout(path.name, next(source for source in sources if source is not None))


def from_game(game: Game, entry: str | dict[str, object]) -> StatBlock:
    """Ask a game for the stat block of a creature's name or data."""
    if game.stat_block is None:
        raise RulesError(f"{game.title} has no stat blocks of its own.")
    return game.stat_block(entry)


def from_file(data: DataFile, name: str, game: Game | None, prose: Prose = join) -> list[StatBlock]:
    """The stat block of the entry with this name, or of every entry if there is no name."""
    headers = list(map(matched, data.columns))
    for header, times in Counter(headers).items():
        if not header or times > 1:
            trouble = (
                f"Two columns are called {quoted(header)}." if header else "A column has no header."
            )
            raise data.error(data.header_line, trouble)
    key, rows = data.name_column, data.rows
    if name:
        rows = data.rows_called(slug(name), key)
        if not rows:
            raise unknown("creature", name, (slug(cell_text(row.values[key])) for row in data.rows))
        if len(rows) > 1:
            raise data.error(rows[0].line, f"Two entries are called {quoted(name)}.")
    blocks = []
    for line, values in rows:
        texts = Named(zip(data.columns, map(cell_text, values), strict=True))
        if not (title := texts.pop(data.columns[key])):
            raise data.error(line, "This entry has no name.")
        given = dict(zip(data.columns, values, strict=True))
        stats = {
            header: _with_actions(given[header], prose)
            for header, text in texts.items()
            if text and matched(header) not in ("kind", "note")
        }
        cells = zip(map(_for_games, data.columns), values, strict=True)
        entry = Named((header, value) for header, value in cells if value != "" or data.delimiter)
        try:
            block = (
                from_game(game, entry) if game else StatBlock(title, texts.get("kind", ""), stats)
            )
        except RulesError as error:
            raise data.error(line, str(error)) from error
        blocks.append(
            replace(block, note=_shown(f"{texts.get('note', '')} {block.note}".strip(), prose))
        )
    return blocks


def from_fence(text: str, file: str, prose: Prose) -> StatBlock:
    """The stat block in one of Obsidian's `statblock` fences, in a book for MkDocs."""
    entry = Named(read_entry(text, DataFile(file)))
    require(entry.get("name"), "It has no name.")
    kind = " ".join(cell_text(entry[key]) for key in _OBSIDIAN_KIND if entry.get(key))
    stats: dict[str, Value] = {}
    # Short lines come first, as they do in print.
    for key, value in sorted(entry.items(), key=lambda pair: _has_actions(pair[1])):
        if key == "stats" and isinstance(value, list) and len(value) == len(ABILITIES):
            stats |= dict(zip(map(str, ABILITIES), map(cell_text, value), strict=True))
        elif cell_text(value) and key not in (*_OBSIDIAN_KIND, *_OBSIDIAN_OWN):
            stats[label_for(key)] = _with_actions(value, prose)
    return StatBlock(cell_text(entry["name"]), kind, stats)


def _has_actions(value: object) -> bool:
    return any(isinstance(each, Action) for each in (value if isinstance(value, list) else [value]))


def _with_actions(value: object, prose: Prose) -> str:
    if not _has_actions(value):
        return _shown(cell_text(value), prose)

    def listed(actions: Sequence[object]) -> Html:
        lines = (
            tag(
                "li",
                tag("b", prose(a.name)),
                " ",
                prose(a.says),
                listed(a.parts) if a.parts else None,
            )
            if isinstance(a, Action)
            else tag("li", prose(cell_text(a)))
            for a in actions
        )
        return tag("ul.rb-actions", lines)

    return Drawn.of(cell_text(value), listed(value if isinstance(value, list) else [value]))


def _shown(text: str, prose: Prose) -> str:
    return text if prose is join else Drawn.of(text, prose(text))


@lru_cache
def _for_games(header: str) -> str:
    """A header as a game's code is given it, whatever its case. Initials, such as HP, stay."""
    words = header.replace("_", " ").split()
    if header.isupper() and len(header) > 3 and not re.fullmatch(r"\w+\d", header):
        return sentence(" ".join(words).lower())
    return sentence(" ".join(w if w.isupper() and len(w) > 1 else w.lower() for w in words))


def draw(
    block: StatBlock,
    page: BookPage,
    template: Layout,
    anchor: str = "",
    roller: Callable[[StatBlock, str], str] | None = None,
) -> str:
    """Fill in a template. All that it is given is escaped, except `link` and `tool`."""
    anchor = page.claim(anchor or slug(block.name) or "creature")
    tool = roller(block, f"{anchor}-roller") if roller and block.tool else ""
    try:
        return _template(template.source).render(
            name=block.name,
            kind=block.kind,
            stats=Named((label, _stat(value)) for label, value in block.stats.items()),
            note=block.note,
            anchor=anchor,
            link=Markup(link_button(anchor, block.name)),
            tool=Markup(tool),
        )
    except TemplateError as error:
        raise RulesError(f"The template {template.name} is at fault: {error}") from error


class Drawn(str):
    """A stat that is text to a template's code, and a drawing where the template prints it."""

    markup: str

    @staticmethod
    def of(text: str, markup: str) -> Drawn:
        """Some text with its drawing."""
        drawn = Drawn(text)
        drawn.markup = markup
        return drawn

    def __html__(self) -> str:
        return self.markup


def _stat(value: Value) -> str:
    if isinstance(value, Drawn):
        return value
    cell = cell_of(value)
    return Drawn.of(cell.shown, cell.html()) if cell.part else cell.shown


@lru_cache
def _template(source: str) -> Template:
    return _JINJA.from_string(source)
