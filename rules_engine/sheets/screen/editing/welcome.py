"""Draws the ways to a new character, which are all that a sheet shows until it has one."""

from __future__ import annotations

from rules_engine.language import tr, tr_n
from rules_engine.sheets.actions import Create, RollUp
from rules_engine.sheets.making import Begin
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.screen.scene import Scene
from rules_engine.sheets.steps import steps_of
from rules_engine.tools import Ask
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.frame import import_button
from rules_engine.tools.screens.paper.parts import print_button
from rules_engine.views.markup import Html, tag


def welcome(scene: Scene, sheet: Sheet) -> Html:
    """Making one step by step comes first, with those steps."""
    steps = steps_of(sheet, scene.layout)
    how = tr_n("in {n} step", "in {n} steps", len(steps))
    begin = [tag("span", Begin.verb), " ", tag("small", how)]
    can_roll = sheet.rolled_name or any(each.rolled for each in sheet.fields.values())
    roll = layout.button(RollUp.verb, scene.press(RollUp()), "rb-button.rb-rolls")
    return tag(
        "div.rb-welcome",
        tag(
            "div.rb-ways",
            tag("div.rb-steps-ahead", (tag("span", each.title, " ") for each in steps)),
            layout.button(begin, scene.press(Begin()), data_tone="great"),
            roll if can_roll else None,
        ),
        tag(
            "div.rb-ways",
            # Translators: "One" is a character sheet.
            tag("div.rb-group-head", tag("b", tr("Or fill one in"))),
            Ask(Create()).html(scene.page),
            tag("div.rb-step-actions", print_button(tr("Print a blank sheet")), import_button()),
        ),
    )
