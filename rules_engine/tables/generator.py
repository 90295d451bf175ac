"""A generator: a sentence or a card, filled from dice and from the book's tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules_engine import Dice, RulesError, TypedDice, require
from rules_engine.language import Wording, tr
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.parts import PARTS, PartedTool, PartsScreen, is_within
from rules_engine.tables.recipes import Filled, Recipe, fill
from rules_engine.tables.rich_text import html_of, text_of
from rules_engine.tables.rolling import Rolling
from rules_engine.tools import Number, Tool
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tool.screen import FORM, OwnScreen, ToolScreen
from rules_engine.views import Copyable, Note, Verdict, View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page

MAX_MADE = 20
_LOCKED = "locked"

# Each line's label, which a sentence lacks, and its words.
Card = Sequence[tuple[str, Sequence[Filled]]]


@dataclass
class Made(Verdict):
    """What was made. Each part is a box that can be ticked to lock it."""

    cards: Sequence[Card] = ()
    locked: Sequence[str] = ()

    def html(self, page: Page) -> Html:
        return tag("ol.rb-made", [tag("li", map(self._line, card)) for card in self.cards])

    def _line(self, line: tuple[str, Sequence[Filled]]) -> Html:
        label, words = line
        return tag(
            "p", [tag("b", label), " "] if label else None, tag("span", map(self._part, words))
        )

    def _part(self, filled: Filled) -> Html:
        if not filled.path:
            return html_of(filled.pieces)
        says = tr("Lock {part}", part=text_of(filled.pieces)[:40])
        is_locked = filled.path in self.locked
        box = tag(
            "input",
            type="checkbox",
            name=_LOCKED,
            value=filled.path,
            checked=is_locked,
            aria_label=says,
        )
        return tag("label.rb-part", html_of(filled.pieces), box)


class Generator(PartedTool, OwnScreen):
    """Fill in a sentence or a card that a page supplies."""

    id = "generator"
    title = "Generator"
    verb = Wording("Generate")
    count = Number(Wording("How many"), 1, 1, MAX_MADE)
    lines: Sequence[tuple[str, Recipe]]
    tables: LinkedTables
    locked: Sequence[str] = ()
    by_row = False

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> Generator:
        require("lines" in preset, "Write a generator with the generator macro.")
        made = cls()
        vars(made).update(title=preset["title"], lines=preset["lines"], tables=tables_in(preset))
        return made

    @staticmethod
    def screen_kind() -> type[ToolScreen]:
        return _GeneratorScreen

    def roll(self, dice: Dice) -> View:
        throws, cards = self.throws(dice), list[Card]()
        for number in range(self.count):
            rolling, lines = Rolling(self.tables, throws, by_row=self.by_row), enumerate(self.lines)
            cards.append(
                [(name, fill(recipe, rolling, f"{number}.{n}")) for n, (name, recipe) in lines]
            )
        gap = "\n\n" if self.lines[1:] else "\n"
        text = gap.join("\n".join(map(_text, card)) for card in cards)
        return [
            Made(text, cards=cards, locked=self.locked),
            _Hint(tr("Tap a part to lock it, and generate the rest again.")),
            # Translators: The verb.
            _Copy(tr("Copy"), text, shown=False),
        ]


class _Hint(Note):
    def html(self, page: Page) -> Html:
        return tag("p.rb-note.rb-screen-only", self.says)

    def text(self) -> str:
        return ""


class _Copy(Copyable):
    def text(self) -> str:
        return ""


def _text(line: tuple[str, Sequence[Filled]]) -> str:
    words = "".join(text_of(each.pieces) for each in line[1])
    return f"{line[0]}: {words}" if line[0] else words


class _GeneratorScreen(PartsScreen):
    """What was made stays on screen, and its locked parts outlast the next roll."""

    @property
    def locked(self) -> list[str]:
        return [*filter(None, self.drafts.get(FORM, {}).get(_LOCKED, "").split(","))]

    def open_link(self, link: Link) -> None:
        try:
            super().open_link(link)
        except RulesError:
            # It may be from before a table's columns were rolled apart.
            usual, self.preset = self.preset, self.preset.filled({})
            vars(self.preset)["by_row"] = True
            try:
                super().open_link(link)
            finally:
                self.preset = usual

    def kept(self, press: Press | None) -> dict[str, str]:
        last = self.drafts.get(PARTS, {}).items()
        return {path: faces for path, faces in last if any(is_within(path, e) for e in self.locked)}

    def draw(self, tool: Tool[Any], odds: View, problems: list[RulesError]) -> Html:
        assert isinstance(tool, Generator)
        if parts := self.drafts.get(PARTS):
            shown = self._as_made(tool)
            shown.kept, shown.locked = parts, self.locked
            with suppress(RulesError):
                self.rolled = shown.roll(TypedDice(()))
                self.faces = ",".join(filter(None, shown.thrown.made.values()))
        tool.kept = self.kept(None)
        return super().draw(tool, odds, problems)

    def link(self, tool: Tool[Any], faces: str | None = None) -> Link:
        return super().link(self._as_made(tool) if faces else tool, faces)

    def _as_made(self, tool: Any) -> Generator:
        """The tool with the count that it had then, which the reader may since have changed."""
        made = len({path.partition(".")[0] for path in self.drafts.get(PARTS, ())})
        copy: Generator = tool.filled({"count": str(made)})
        return copy
