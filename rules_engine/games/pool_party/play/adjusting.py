"""The actions that change a roll: moving a die by hand, and Pool Alchemy."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules_engine import Dice, require
from rules_engine.games.pool_party.play.resolving import (
    OnRoll,
    laid_out,
    members,
    on_table,
    places_of,
    report,
    resolution_of,
    targets_of,
)
from rules_engine.games.pool_party.rules.fight import Fight, OnTable, Pin
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rules.pools import Rolled
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.tools import Choice, Done
from rules_engine.views import Facts, View

_TURNS = {"up 1": 1, "down 1": -1}
_MOST_TURNS_TRIED = 40


class _TableDie(NamedTuple):
    name: str
    number: int


class _Slot(NamedTuple):
    name: str
    key: str


def _die_name(index: int, die: Rolled) -> str:
    return f"{index + 1}. {die}"


def _table_dice(form: OnRoll) -> list[_TableDie]:
    dice = resolution_of(form.state, form.rulings).dice
    return [_TableDie(_die_name(i, die), i) for i, die in enumerate(dice)]


def _slots_for_die(form: Reassign) -> list[_Slot]:
    match = resolution_of(form.state, form.rulings)
    die = match.dice[form.die.number]
    foes = members(on_table(form.state).pool, targets_of(form.state))
    slots = []
    for key, place in places_of(match.attack, len(match.dice)).items():
        if place.slot.takes(die.colour, die.face):
            foe, member = foes[place.target]
            who = f"{foe.name} {member + 1}" if len(foe.lost) > 1 else foe.name
            part = (
                "wound" if place.threshold is None else f"threshold {'ABCDEFGH'[place.threshold]}"
            )
            again = f", payment {place.payment + 1}" if place.payment else ""
            slots.append(_Slot(f"{who}, {part} {place.number + 1}{again}: {place.slot}", key))
    return [*slots, _Slot("Leave it unused", "")]


class Reassign(OnRoll):
    """Put one die where the roller wants it. The others are placed around it."""

    verb = "Move the die"
    die = Choice("Die", _table_dice)
    slot = Choice("Goes to", _slots_for_die)
    slot.width = "full"

    def apply(self, dice: Dice) -> Done[Fight]:
        roll, pin = on_table(self.state), Pin(self.die.number, self.slot.key)
        others = (p for p in roll.pins if p.die != pin.die and not (pin.place == p.place != ""))
        fight = replace(self.state, on_table=replace(roll, pins=(*others, pin)))
        return report(fight, self.rulings, "A die is moved")


def _turns_of(roll: OnTable, index: int) -> list[str]:
    """The ways that a rolled die can be turned, and still show one of its range."""
    faces, face = laid_out(roll.pool)[index].die.faces, roll.faces[index]
    return [way for way, by in _TURNS.items() if faces[0] <= face + by <= faces[-1]]


def _turns(form: PoolAlchemy) -> list[str]:
    turns = _turns_of(on_table(form.state), form.die.number)
    require(turns, "That die has no other face.")
    return turns


def _turned(fight: Fight, index: int, way: str) -> Fight:
    roll = on_table(fight)
    faces = tuple(face + _TURNS[way] * (i == index) for i, face in enumerate(roll.faces))
    return replace(fight, on_table=replace(roll, faces=faces, pins=()))


@lru_cache(maxsize=8)
def best_turn(fight: Fight, rulings: PoolRulings) -> tuple[str, str] | None:
    """The die and the way to turn it that help the heroes most, unless no die can be turned."""
    roll, dice = on_table(fight), resolution_of(fight, rulings).dice
    sign = -1 if roll.pool.hostile else 1
    unlike = sorted({die: index for index, die in reversed([*enumerate(dice)])}.values())
    turns = [(index, way) for index in unlike for way in _turns_of(roll, index)]

    def help_from(turn: tuple[int, str]) -> tuple[int, ...]:
        match = resolution_of(_turned(fight, *turn), rulings)
        return sign * match.wounds, sign * match.met, sign * _TURNS[turn[1]]

    best = max(turns[:_MOST_TURNS_TRIED], key=help_from, default=None)
    return best and (_die_name(best[0], dice[best[0]]), best[1])


class PoolAlchemy(OnRoll):
    """Spend an action to turn one rolled die up or down by one."""

    verb = "Use Pool Alchemy"
    hero: Choice[Fighter] = Choice("Who", lambda form: form.state.standing(heroes=True))
    die = Choice("Die", _table_dice)
    change = Choice("Turn it", _turns)

    def changed(self) -> Fight:
        """The fight once the die is turned."""
        fight = _turned(self.state, self.die.number, self.change)
        roll = on_table(fight)
        require(
            self.hero.key not in roll.adjusted, f"{self.hero.name} has already changed this roll."
        )
        return replace(fight, on_table=replace(roll, adjusted=(*roll.adjusted, self.hero.key)))

    def odds(self) -> View:
        before, after = (
            resolution_of(f, self.rulings).wounds for f in (self.state, self.changed())
        )
        return [Facts({"Wounds now": before, "Wounds after": after})]

    def apply(self, dice: Dice) -> Done[Fight]:
        fight = self.changed().acted_by(self.hero)
        return report(fight, self.rulings, f"{self.hero.name} uses Pool Alchemy")
