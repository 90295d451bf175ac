"""The tracker of a sheet: its actions, how its characters merge, and the view that draws it."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules_engine import require
from rules_engine.language import Wording, remembered
from rules_engine.rosters import labelled
from rules_engine.sheets import actions, making
from rules_engine.sheets.arrangement import Arrangement, arranged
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
from rules_engine.sheets.screen.bar import AnyAsk, shared_asks
from rules_engine.sheets.screen.frame import SheetScreen
from rules_engine.sheets.screen.scene import Scene
from rules_engine.tools import (
    Action,
    Rename,
    Retire,
    Rulings,
    Tracker,
)
from rules_engine.tools.screens.frame import Frame
from rules_engine.tools.screens.tracker.own_frame import OwnFrame
from rules_engine.tools.state.tracker import FromPage
from rules_engine.views import Note, View
from rules_engine.views.markup import Html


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
    def deed_actions(self) -> Actions:
        """The action of each, by the same key."""
        return {key: action_of(deed)[key] for key, deed in self.deeds.items()}

    @cached_property
    def actions(self) -> Sequence[type[Action[Any, Any]]]:  # type: ignore[override]
        return (
            *(actions.Create, actions.RollUp, actions.Discard, ApplyRule, FollowUp, Rename, Retire),
            *(making.Begin, making.RollParts, making.Swap, making.Finish),
            *(action for kind in KINDS.values() for action in kind.shared_actions),
            *(action for field in self.sheet.all_fields for action in field.actions.values()),
            *self.deed_actions.values(),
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
        return [_Whole(self, state)]


@dataclass
class _Whole(OwnFrame):
    tracker: PlacedSheet
    state: Troupe

    def framed(self, frame: Frame, cover: Html | None, *, acted: bool) -> Html:
        tracker, sheet = self.tracker, self.tracker.sheet
        heroes = labelled(self.state.characters)
        readings = {label: Reading(sheet, hero) for label, hero in heroes.items()}
        scene = Scene(frame.page, tracker.deeds, tracker.deed_actions, *_laid_out(tracker), acted)
        return SheetScreen(sheet, readings, scene, frame).html(cover)


@remembered(8)
def _laid_out(tracker: PlacedSheet) -> tuple[Arrangement, Mapping[str, AnyAsk]]:
    return arranged(tracker.sheet), shared_asks(tracker.deeds.values())
