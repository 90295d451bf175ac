"""The tracker that draws a sheet: a tab for each character, and an overview for the GM."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules_engine import require
from rules_engine.language import Wording, remembered, tr
from rules_engine.rosters import labelled
from rules_engine.sheets import actions, paper
from rules_engine.sheets.buttons import deeds_view
from rules_engine.sheets.characters import Hero, Troupe
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import MOST, Actions
from rules_engine.sheets.from_pages import ApplyRule
from rules_engine.sheets.kinds import KINDS
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.outline import SheetOutline
from rules_engine.sheets.presets import sheet_in
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.rolling import FollowUp, action_of
from rules_engine.sheets.trials import trials
from rules_engine.tools import (
    Action,
    Ask,
    Button,
    Rename,
    Retire,
    Rulings,
    Tabs,
    Tracker,
    removal,
)
from rules_engine.tools.screens.request import Character
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.tools.state.tracker import FromPage
from rules_engine.views import Card, Fold, Note, Part, Sides, Table, Value, View
from rules_engine.views.blocks import Styled
from rules_engine.views.markup import Html
from rules_engine.views.part import Page
from rules_engine.words import slug

# Translators: The tabs for a new character, and for all of them at a glance.
_NEW, _EVERYONE = Wording("+ New"), Wording("Everyone")


@dataclass
class _CharacterTabs(Part):
    """A tab for each character. The one that is open lends its values to the rest of the book.

    Only that one is drawn, by `sheet`, since its rolls' odds take time. `others` are the last tabs.
    """

    readings: Mapping[str, Reading]
    sheet: Callable[[Reading], View]
    others: Mapping[str, View]

    def html(self, page: Page) -> Html:
        assert isinstance(page, TrackerPage)
        labels = {reading.hero.key: label for label, reading in self.readings.items()}
        # A newcomer's sheet opens, and otherwise that of whoever was chosen last.
        known = page.draft("known").get("keys")
        page.drafts["known"] = {"keys": " ".join(labels)}
        new = [key for key in labels if known is not None and key not in known.split()]
        last = page.character["id"] if page.character else ""
        wanted = (page.who, *(() if page.has_heard else new), last, *labels)
        key = next((key for key in wanted if key in labels), "")
        views: dict[str, View] = {**dict.fromkeys(self.readings, ()), **self.others}
        tabs = Tabs(
            tr("Character"),
            views,
            f"of-{'-'.join(map(slug, self.readings))}",
            labels.get(key, _NEW),
        )
        if (chosen := tabs.chosen(page)) in self.readings:
            views[chosen] = self.sheet(self.readings[chosen])
        if reading := self.readings.get(chosen) or self.readings.get(tabs.first):
            page.character = character_of(reading)
        elif page.character:
            page.character = Character(id="", name="", values={})
        return tabs.html(page)


def character_of(reading: Reading) -> Character:
    """A character as rolls elsewhere in the book see them."""
    names = reading.sheet.givers
    known = {name: reading.value(name) for name in names if not reading.fault(name)}
    values = {name: n if isinstance(n, int) else str(n) for name, n in known.items()}
    doubts = {name: [*map(str, reading.doubts(name))] for name in names if reading.doubts(name)}
    return Character(id=reading.hero.key, name=reading.hero.name, values=values, doubts=doubts)


class SheetTracker(Tracker[Troupe, Rulings], FromPage):
    """Keep characters on a sheet that a page describes."""

    id = "sheet"
    title: str = Wording("Character sheet")
    in_pages_only = True
    actions = ()

    def for_preset(self, preset: Mapping[str, Any]) -> SheetTracker:
        require("fields" in preset, "Write a sheet with the sheet macro.")
        return sheet_tracker(json.dumps(preset))

    def start(self) -> Troupe:
        return Troupe()

    def view(self, state: Troupe, rulings: Rulings) -> View:
        return [Note("A sheet takes its contents from a page.")]


@remembered(8)
def sheet_tracker(preset: str) -> PlacedSheet:
    """The tracker for a sheet, from its preset as JSON."""
    return PlacedSheet(sheet_in(json.loads(preset)))


class PlacedSheet(SheetTracker):
    """The tracker of one sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.title = sheet, sheet.title
        self._outline = SheetOutline(sheet)

    # A page that only borrows a character's values has no need to read any rule.
    @cached_property
    def deeds(self) -> dict[str, SheetRule]:
        """The rule of each roll and button, by its key."""
        rules = (SheetRule(self.sheet, deed) for deed in self.sheet.deeds)
        return {each.key: each for each in rules}

    @cached_property
    def _deed_actions(self) -> Actions:
        return {key: action_of(deed)[key] for key, deed in self.deeds.items()}

    @cached_property
    def actions(self) -> Sequence[type[Action[Any, Any]]]:  # type: ignore[override]
        return (
            *(actions.Create, actions.RollUp, actions.Discard, ApplyRule, FollowUp, Rename, Retire),
            *(action for kind in KINDS.values() for action in kind.shared_actions),
            *(action for field in self.sheet.all_fields for action in field.actions.values()),
            *self._deed_actions.values(),
        )

    def outline(self, state: Troupe) -> SheetOutline:
        return self._outline

    def own_share(self, state: Troupe) -> Troupe:
        """Without the characters whose entries fit another sheet better."""

        def fit(hero: Hero, keys: Collection[str]) -> int:
            return sum(e.key in keys or e.key.removesuffix(MOST) in keys for e in hero.entries)

        own = [key for each in self.sheet.fields.values() for key in (each.key, *each.was)]
        rivals = self.sheet.rivals
        kept = (h for h in state.characters if all(fit(h, own) >= fit(h, keys) for keys in rivals))
        return replace(state, characters=tuple(kept))

    def merges(self, mine: Troupe, theirs: Troupe) -> dict[str, Troupe]:
        return mine.merges(theirs.characters)

    def view(self, state: Troupe, rulings: Rulings) -> View:
        readings = {
            f"{label} (1)" if label in (_NEW, _EVERYONE) else label: Reading(self.sheet, hero)
            for label, hero in labelled(state.characters).items()
        }
        views: dict[str, View] = {_EVERYONE: self._overview(readings)} if len(readings) > 1 else {}
        can_roll = self.sheet.rolled_name or any(each.rolled for each in self.sheet.fields.values())
        views[_NEW] = [
            Button(actions.RollUp.verb, actions.RollUp(), tone="great") if can_roll else None,
            # Translators: "One" is a character sheet.
            Fold(tr("Or fill one in"), [Ask(actions.Create())])
            if can_roll
            else Ask(actions.Create()),
            self._printable(tr("Print a blank sheet"), [None]),
        ]
        return [_CharacterTabs(readings, self._sheet, views)]

    def _printable(self, label: str, readings: Sequence[Reading | None]) -> Part:
        return paper.Printable(label, self.sheet, self.deeds.values(), readings)

    def _overview(self, readings: Mapping[str, Reading]) -> View:
        fields = [self.sheet.fields[key] for key in self.sheet.overview]
        rows: list[list[Value]] = [
            [label, *(field.summary(reading) for field in fields)]
            for label, reading in readings.items()
        ]
        table = Table("", [tr("Name"), *(field.label for field in fields)], rows)
        return [
            table,
            self._printable(tr("Print every sheet"), list(readings.values())),
        ]

    def _sheet(self, reading: Reading) -> View:
        who, fields = reading.hero, self.sheet.fields.values()
        boxes = [each.control(reading) for each in fields if not each.is_list]
        mosts = [part for each in fields for part in each.maximum_controls(reading)]
        first = [
            *(Note(fault, "warning") for fault in reading.warnings()),
            Styled("rb-boxes", boxes),
        ]
        second = [
            *deeds_view(reading, self.deeds, self._deed_actions),
            *(each.control(reading) for each in fields if each.is_list),
            _leftovers(reading),
            Fold(tr("Maximums"), [Styled("rb-boxes", mosts)]) if mosts else None,
            trials([each for each in self.deeds.values() if not each.deed.within], reading),
            *removal(who.name, Rename(who=who), Retire(who=who)),
        ]
        return [
            Sides(first, second),
            self._printable(tr("Print this sheet"), [reading]),
        ]


def _leftovers(reading: Reading) -> Card | None:
    rows = [
        Styled(
            "rb-item",
            [
                Note(paper.entry_text(each)),
                Button(tr("Discard"), actions.Discard(who=reading.hero, key=each.key)),
            ],
        )
        for each in reading.leftovers()
    ]
    return Card(tr("No longer on the sheet"), rows, tone="warning") if rows else None
