"""Keeps the place of a character sheet, and reads and draws it once the book is indexed."""

import posixpath
from collections.abc import Callable, Iterable
from typing import Any

from macros.book.addresses import resolved
from macros.book.page import BookPage
from macros.book.recipes import tables_for
from macros.book.saves.placed import Placed
from macros.book.sources import Sources
from macros.data.files import DataFiles
from macros.draw.tools import Tools
from macros.games.registry import BASICS
from macros.markdown.jinja import macro_line
from macros.problems import BookError
from macros.recognise.sheets.sheet import SheetFile, anchor_of
from rules_engine import RulesError
from rules_engine.language import speaking
from rules_engine.rules.model import Rule
from rules_engine.tables.recipes import Recipe
from rules_engine.views.markup import Html
from rules_engine.views.part import Page

_TOOL = "sheet"


class SheetInPage:
    """One use of the macro. `read_recipe` reads a text whose links start from some file.

    Its fields may draw on any page, so only its anchor is known while its own page is read.
    """

    def __init__(
        self,
        name: str,
        page: BookPage,
        tools: Tools,
        data: DataFiles,
        read_recipe: Callable[[str, str], Recipe],
    ) -> None:
        self._page, self._tools, self._data, self._read_recipe = page, tools, data, read_recipe
        self._index, self._basics = tools.index, tools.games.get(BASICS)
        self._path = posixpath.normpath(posixpath.join(page.folder, name))
        self._at = page.diagnostics.place(macro_line())
        try:
            self._file = data.described(page.folder, name, "sheet")
        except (BookError, RulesError):
            self._index.values.is_partial = True
            raise
        self._anchor = page.claim(anchor_of(self._file, name))
        self._found: tuple[SheetFile, Placed] | None = None

    def place(self) -> Html:
        """What stands for it until it is drawn."""
        self._tools.waiting.add_reading(self._read)
        return self._tools.later(
            self._page, self._basics, _TOOL, self._anchor, self._at, self._draw
        )

    def _read(self) -> None:
        """Read its fields, which the book's saves and phrases wait for."""
        page, index = self._page, self._index
        try:
            with speaking(page.language):
                sources = Sources(index, self._data, page, self._path)
                sheet = SheetFile(self._file, self._path, sources)
        except Exception as error:
            index.values.is_partial = True
            page.diagnostics.failed(self._at, _TOOL, error)
            return
        index.values.add(sheet.sheet)
        placed = Placed(
            str(self._basics.save_name(_TOOL)),
            page.file or page.path,
            f"{resolved('', page.url)}#{self._anchor}",
            self._at,
            sheet.save,
            sheet=sheet.identity(),
        )
        if not page.is_excerpt:
            index.saves.add(placed)
        self._found = sheet, placed

    def _draw(self, view: Page) -> str:
        if not self._found:
            return ""
        sheet, placed = self._found
        preset = self._preset(sheet, placed)
        return self._tools.with_save(self._page, self._basics, _TOOL, placed, preset, view)

    def _preset(self, sheet: SheetFile, placed: Placed) -> dict[str, Any]:
        index, recipes = self._index, list[Recipe]()

        def recipe(text: str) -> Recipe:
            recipes.append(self._read_recipe(text, self._path))
            return recipes[-1]

        def rule(name: str, filled: Iterable[str]) -> Rule:
            written = index.rules.named(name, posixpath.dirname(self._path))
            index.values.filled.setdefault(written.contents, set()).update(filled)
            return written.rule

        data = sheet.preset(recipe, rule, index.borrowed())
        self._page.diagnostics.add(sheet.findings)
        self._page.diagnostics.problems += sheet.notes
        data["tables"] = tables_for(recipes, self._page.url, index.tables)
        rivals = index.saves.rivals(placed)
        return data | ({"rivals": rivals} if rivals else {})
