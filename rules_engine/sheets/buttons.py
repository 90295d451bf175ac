"""Draws a sheet's rolls and buttons, and under them the last result with its follow-ups."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from rules_engine import RulesError
from rules_engine.language import remembered, run_on
from rules_engine.rules.play import Play
from rules_engine.rules.views import follow_up_stakes
from rules_engine.rules.views.changes import changes_in_words
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.characters import Hero, OpenRoll
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import Actions
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.rolling import FollowUp, replayed, result_view, stakes_of
from rules_engine.tools import Ask, Button, LastResult
from rules_engine.views import Fold, Grid, Note, Part, View
from rules_engine.views.blocks import Styled
from rules_engine.words import sentence


def deeds_view(reading: Reading, deeds: Mapping[str, SheetRule], actions: Actions) -> View:
    """Those that take one tap come first. One that asks for more than a number is folded."""
    taps, forms = list[Part](), list[Part]()
    for key, deed in deeds.items():
        if deed.deed.within:
            continue
        action = actions[key](who=reading.hero)
        if not deed.asks:
            taps.append(Button(deed.deed.name, action, _detail(deed, reading)))
        elif deed.asks_one_number:
            forms.append(Styled("rb-asks", [Ask(action)]))
        else:
            forms.append(Fold(deed.deed.name, [Ask(action)]))
    return [Grid(taps, columns=2), *forms, LastResult(_last_roll(reading.hero, deeds))]


def _detail(deed: SheetRule, reading: Reading) -> str:
    try:
        return stakes_of(deed, deed.answers(reading))
    except RulesError as problem:
        return problem.shown


def _last_roll(hero: Hero, deeds: Mapping[str, SheetRule]) -> View:
    """The character's last roll, for as long as it can be followed up."""
    for roll in [each for each in hero.rolls if each.is_offered and each.deed in deeds][-1:]:
        with suppress(RulesError):
            return _offer(deeds[roll.deed], roll, hero.key)
    return ()


@remembered(8)
def _offer(deed: SheetRule, roll: OpenRoll, who: str) -> View:
    now = replayed(deed, roll)
    buttons = [
        Button(each.name, FollowUp(who=who, roll=roll.id, name=each.name), _terms(now, each.name))
        for each in now.allowed
    ]
    # It may stay up while much else is done, so it says which roll it is.
    return [Note(deed.deed.name), *result_view(now, roll.changed), Styled("rb-follow-ups", buttons)]


def _terms(now: Play, name: str) -> str:
    """A follow-up's odds, and any price."""
    price = sentence(changes_in_words(Speller(now.rule), now.on_offer(name).sets))
    return run_on(filter(None, [sentence(follow_up_stakes(now, name)), price]), ". ")
