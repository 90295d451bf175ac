"""The actions for a sheet's rolls and buttons, and for the follow-ups of a roll."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rules_engine import Dice, RulesError, TypedDice, require
from rules_engine.language import Wording, remembered, run_on
from rules_engine.rules.amounts import exact
from rules_engine.rules.fields import PREFIX, field_for
from rules_engine.rules.model import Ask
from rules_engine.rules.play import Play, play
from rules_engine.rules.quantity import Quantity
from rules_engine.rules.views import play_view, stakes
from rules_engine.sheets.actions import OnHero, action_for
from rules_engine.sheets.characters import Entry, OpenRoll, Troupe
from rules_engine.sheets.deeds import Answers, SheetRule
from rules_engine.sheets.field import Actions
from rules_engine.sheets.from_pages import TAKEN_ALREADY, told
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.shifts import shifted
from rules_engine.sheets.thresholds import crossed
from rules_engine.tools import Done, Parsed
from rules_engine.tools.forms.form import value_of
from rules_engine.tools.forms.inputs import Input
from rules_engine.tools.state.records import MAX_STRING, checked_data
from rules_engine.views import Note, View, verdict_of

# What events call the input of a deed that asks for one number.
_AMOUNT = "amount"


class _Plays(OnHero):
    def played(self, deed: SheetRule, now: Play, roll: OpenRoll) -> Done[Troupe]:
        """The result of a roll as it now stands. One with follow-ups is kept for those."""
        reading = self.reading.of_row(deed.deed.within, roll.row)
        after, moved, changes, crossings = shifted(reading, deed.shifts(now), roll.moved)
        if deed.deed.each and not now.taken:
            rested, in_rows = _in_each_row(reading, after, deed.deed.each)
            (after, more), changes = crossed(after, rested), [*changes, *in_rows]
            crossings += more
        hero, notices = after.hero, [each.says for each in crossings]
        if deed.has_result and not now.taken:
            hero = hero.moving_on()
        if now.allowed or now.taken:
            is_offered = roll.is_offered and bool(now.allowed)
            changed = run_on(filter(None, [", ".join(changes), *notices]), ". ")[:MAX_STRING]
            hero = hero.with_roll(
                replace(roll, moved=moved, changed=changed, is_offered=is_offered)
            )
        view = result_view(now, ", ".join(changes)) if deed.has_result else ()
        verdict = verdict_of(view)
        title = ", ".join([deed.title(reading), *(each.name for each in now.taken[-1:])])
        says = told(hero.name, title, str(verdict.headline) if verdict else "", changes, crossings)
        return self.done(hero, says, [*view, *(each.note for each in crossings)])


def _in_each_row(
    seen: Reading, reading: Reading, each: Mapping[str, Mapping[str, str]]
) -> tuple[Reading, list[str]]:
    """A character with some formulas set in every row from the values `seen`, and those changes."""
    changes = []
    for within, sets in each.items():
        still = {row.row.key for row in reading.scopes(within) if row.row}
        for row in (row for row in seen.scopes(within) if row.row and row.row.key in still):
            before = reading.as_read_by(row)
            reading = before.with_formulas(sets, row)
            name = row.row.name if row.row else ""
            changes += [f"{name}: {change}" for change in reading.changes_from(before, sets)]
    return reading.whole, changes


class _Do(_Plays):
    deed: ClassVar[SheetRule]
    # The name of the form's input for each of the rule's.
    fields: ClassVar[dict[str, str]]

    def answers(self) -> Answers:
        typed = {name: value_of(self, field) for name, field in self.fields.items()}
        typed = {
            name: int(each) if isinstance(each, bool) else each for name, each in typed.items()
        }
        return {**self.deed.answers(self.reading), **typed}

    def odds(self) -> View:
        return [Note(says)] if (says := stakes_of(self.deed, self.answers())) else ()

    def apply(self, dice: Dice) -> Done[Troupe]:
        deed, answers, start = self.deed, self.answers(), len(dice.drawn)
        now = play(deed.rule_for(answers), deed.given(answers), dice)
        given = tuple(Entry(name, str(each)) for name, each in answers.items())
        faces = tuple(draw.face for draw in dice.drawn[start:])
        roll = OpenRoll(self.new_id, deed=deed.key, given=given, faces=faces, is_offered=True)
        row = self.reading.row
        return self.played(deed, now, replace(roll, row=row.key if row else ""))


class FollowUp(_Plays):
    """Take one of the follow-ups of a character's roll."""

    verb = Wording("Roll")
    rolls = True
    roll = Parsed("Roll", "", str)
    name = Parsed("Follow-up", "", str)

    def apply(self, dice: Dice) -> Done[Troupe]:
        roll, start = self.who.roll(self.roll), len(dice.drawn)
        deed = roll and getattr(self.tracker, "deeds", {}).get(roll.deed)
        if not (roll and deed) or self.name in roll.taken:
            raise RulesError(TAKEN_ALREADY)
        now = replayed(deed, roll).then(self.name, dice)
        name, faces = now.taken[-1].name, (draw.face for draw in dice.drawn[start:])
        roll = replace(roll, taken=(*roll.taken, name), faces=(*roll.faces, *faces))
        return self.played(deed, now, roll)


def replayed(deed: SheetRule, roll: OpenRoll) -> Play:
    """An open roll as it was left. One that its author's rule no longer fits is refused."""
    worded = {*deed.rule.dice_asks, *(name for name, ask in deed.rule.asks.items() if ask.options)}
    worded |= deed.picks.keys()
    dice = TypedDice(roll.faces)
    texts = {each.key: each.text for each in roll.given}
    require(texts.keys() == {*deed.taken, *deed.asks}, TAKEN_ALREADY)
    with checked_data():
        answers = {n: t if n in worded else exact(t) for n, t in texts.items()}
    now = play(deed.rule_for(answers), deed.given(answers), dice)
    for name in roll.taken:
        now = now.then(name, dice)
    require(not dice.spare, TAKEN_ALREADY)
    return now


def result_view(now: Play, changed: str) -> View:
    """A roll, with what it has changed."""
    return [*play_view(now), *([Note(changed)] if changed else [])]


def stakes_of(deed: SheetRule, answers: Answers) -> str:
    """A roll's odds in a few words. A button that only makes changes has none."""
    return _stakes(deed, tuple(answers.items())) if deed.rule.lines else ""


# A sheet is drawn again at every tap, and few of those change any roll's odds.
@remembered(256)
def _stakes(deed: SheetRule, answers: tuple[tuple[str, Any], ...]) -> str:
    return stakes(deed.rule_for(dict(answers)), deed.given(dict(answers)))


def action_of(deed: SheetRule) -> Actions:
    """The action for a roll or a button, under its key."""
    fields = {name: PREFIX + name for name in deed.asks}
    inputs: dict[str, Input[Any]] = {fields[n]: field_for(ask) for n, ask in deed.asks.items()}
    if deed.asks_one_number:
        fields = dict.fromkeys(deed.asks, _AMOUNT)
        inputs = {_AMOUNT: _amount(deed) if deed.deed.is_plain else inputs.popitem()[1]}
    about = {"deed": deed, "fields": fields, "verb": deed.deed.name, "rolls": deed.has_dice}
    return action_for(deed.key, _Do, deed.deed.within, **about, **inputs)


def _amount(deed: SheetRule) -> Quantity:
    """The input for a number that is only named. It is money if all that it can change is."""
    (ask,) = (each for each in deed.asks.values() if isinstance(each, Ask))
    targets = deed.changed_fields
    money = targets[0] if targets and all(each.coins for each in targets) else None
    label, coins = (f"{ask.label}, {money.coin}", money.coins) if money else (ask.label, None)
    return Quantity(label, int(not deed.rule.lines), ask.low, ask.high, coins)
