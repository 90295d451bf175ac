"""Draws a table's roller as one quiet line, so that a page of tables still reads as a page."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules_engine import TypedDice
from rules_engine.dice.real import FACES_FIELD
from rules_engine.errors import RulesError
from rules_engine.language import Wording, tr
from rules_engine.tables.parts import PartsScreen
from rules_engine.tools import Tool
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.tool.screen import FORM
from rules_engine.views import Part, View
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page, as_html
from rules_engine.words import percent

MORE = Wording("Options")
ROLLER = "-roller"
# In a link, the offers that its sender took.
_ASKED = "asked"


@dataclass
class Chances(Part):
    """The chance of each entry, which the page's script writes beside it."""

    chances: Mapping[int, Fraction]

    def html(self, page: Page) -> Html:
        printed = {entry: percent(chance) for entry, chance in self.chances.items()}
        return tag("span", data_chances=json.dumps(printed, separators=(",", ":")), hidden=True)


class TableScreen(PartsScreen):
    """One request to one table."""

    def open_link(self, link: Link) -> None:
        usual, values = self.preset, dict(link.values)
        self.preset = usual.filled({})
        vars(self.preset).update(plainly=not values, asked=values.pop(_ASKED, "").split(","))
        try:
            super().open_link(replace(link, values=values))
        except RulesError:
            # Faces that no longer fit what a row leads to still tell which row it was.
            super().open_link(replace(link, values=values, faces=None))
            tool: Any = self.preset.filled(values)
            self.rolled, self.replay = tool.first_row(TypedDice(link.faces or "")), link.faces
        finally:
            self.preset = usual

    def link(self, tool: Tool[Any], faces: str | None = None) -> Link:
        link = super().link(tool, faces)
        if faces and (asked := self.chosen):
            link.values[_ASKED] = ",".join(asked)
        return link

    def draw(self, tool: Tool[Any], odds: View, problems: list[RulesError]) -> Html:
        anchor = self.page.anchor
        table = anchor.removesuffix(ROLLER)
        groups = layout.field_groups(tool, anchor, problems)
        more = join(
            groups[MORE],
            self.faces_entry(tool, problems),
            tag("button.rb-link", tr("Copy link"), type="button", data_link=f"#{table}"),
        )
        # The page is built with the first chances in it.
        has_changed = self.drafts.get(FORM, {}).keys() - {FACES_FIELD}
        form = layout.form_tag(
            FORM,
            groups.get(""),
            tag(
                "button.rb-roll",
                tool.verb,
                type="submit",
                value="go",
                aria_label=f"{tool.verb}: {tool.title}",
            ),
            fold(MORE, more, insist=any(each.field == FACES_FIELD for each in problems)),
            layout.stray_problems(tool, problems),
            self.result(tool),
            as_html(odds, self.page) if has_changed else None,
        )
        return join(self.notices(), form)
