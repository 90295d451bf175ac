"""Draws the panel that asks for the inputs which only one roll or button has."""

from __future__ import annotations

from rules_engine.rules.model import Ask
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.places import Drawn, Panel
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.bar import BAR, input_for
from rules_engine.sheets.screen.pad import TYPED, pad
from rules_engine.sheets.screen.scene import Scene
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, tag

_MOST_BUTTONS = 12


def asking(scene: Scene, reading: Reading, deed: SheetRule) -> Panel:
    """One number is asked for on the pad, and one choice by a button for each option."""
    page, own = scene.page, scene.own_asks(deed)
    bar = {name: text for name, text in page.draft(BAR).items() if name not in own}
    typed = page.drafts[TYPED] = bar | page.draft(TYPED)
    only = deed.asks[own[0]] if len(own) == 1 else None

    def button(label: str, style: str = "rb-button.rb-main", **given: str) -> Html:
        chance = scene.chance(deed, reading, typed | given).named
        content = [tag("span", label), [" ", tag("small", chance)] if chance else None]
        return layout.button(content, scene.roll(deed, reading, TYPED, **given), style)

    def inputs(but: object = None) -> Html | None:
        asks = [each for each in deed.asks.values() if each is not but]
        drawn = [input_for(each, typed, f"{page.anchor}--{TYPED}") for each in asks]
        return tag("div.rb-inputs", drawn) if drawn else None

    if isinstance(only, Ask) and only.kind == "number":
        field = scene.actions[deed.key].inputs[scene.input_of(deed, only.name)]
        # A price may have a fraction, and is never below 0.
        coins = getattr(field, "units", None) or ()
        low = 0 if coins else only.low
        ask, go = only._replace(label=field.label, low=low), button(deed.deed.name)
        body = pad(
            page, ask, field.default, go, inputs(only), coins=coins, data_local=not deed.rule.lines
        )
    elif isinstance(only, Ask) and 0 < len(only.options) <= _MOST_BUTTONS:
        options = [button(each, "rb-button", **{only.name: each}) for each in only.options]
        choice = [tag("span.rb-label", only.label), tag("div.rb-pad-actions", options)]
        body = layout.form_tag(TYPED, inputs(only), tag("div", choice))
    else:
        body = layout.form_tag(TYPED, inputs(), button(deed.deed.name))
    return Panel(deed.title(reading), [Drawn(body)])
