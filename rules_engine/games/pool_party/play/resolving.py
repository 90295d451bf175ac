"""The actions that end a chain: rolling a pool, and applying its wounds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self

from rules_engine import Dice, require
from rules_engine.games.pool_party.play import explain
from rules_engine.games.pool_party.rules.fight import Fight, OnTable, Opening, OpenPool
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rules.matching import Resolution, best_match
from rules_engine.games.pool_party.rules.plans import Attack, Place, plans_for
from rules_engine.games.pool_party.rules.pools import PoolDie, Rolled, kinds, roll_pool
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.rosters import named, updated
from rules_engine.tools import Action, Choice, Choices, Done
from rules_engine.views import View, verdict_of

OnRoll = Action[Fight, PoolRulings]


class Move(Action[Fight, PoolRulings]):
    """An action that moves the game on, and so first applies the wounds of the last roll."""

    def on(self, state: Fight, rulings: PoolRulings) -> Self:
        return super().on(applied(state, rulings), rulings)


def members(pool: OpenPool, targets: Sequence[Fighter]) -> list[tuple[Fighter, int]]:
    """Everyone that a pool can wound. Against a group, an ordinary pool picks the most hurt."""
    found = [(each, member) for each in targets for member in each.standing]
    return found if pool.several else found[:1]


def attack_of(pool: OpenPool, targets: Sequence[Fighter], rulings: PoolRulings) -> Attack:
    """What a pool faces in its targets."""
    faced = [rulings.target(each.creature, each.left(m)) for each, m in members(pool, targets)]
    require(faced, "Choose a target that is still standing.")
    if pool.follow_up:
        faced = [target._replace(thresholds=()) for target in faced]
    return rulings.attack(faced, horde=pool.horde)


def laid_out(pool: OpenPool) -> list[PoolDie]:
    """A pool's dice in the order that they are rolled."""
    return [kind for kind, count in kinds(pool.pool) for _ in range(count)]


def on_table(fight: Fight) -> OnTable:
    """The roll that is waiting to be applied."""
    require(fight.on_table, "Roll a pool first.")
    assert fight.on_table
    return fight.on_table


def targets_of(fight: Fight) -> list[Fighter]:
    """Those whom the dice on the table were rolled against."""
    return [named(fight.fighters, key) for key in on_table(fight).targets]


def _place_key(place: Place) -> str:
    return f"{place.target}.{place.threshold}.{place.payment}.{place.number}"


def places_of(attack: Attack, size: int) -> dict[str, Place]:
    """Every slot that a pool of this size might fill, by the key that a pin has for it."""
    plans = plans_for(attack, size)
    return {_place_key(place): place for plan in plans for place in plan.required + plan.optional}


def resolution_of(fight: Fight, rulings: PoolRulings) -> Resolution:
    """The best use of the dice on the table, around any that were placed by hand."""
    roll = on_table(fight)
    attack = attack_of(roll.pool, targets_of(fight), rulings.at_roll(roll))
    pairs = zip(laid_out(roll.pool), roll.faces, strict=True)
    dice = tuple(Rolled(each.colour, face, each.die.name) for each, face in pairs)
    places = places_of(attack, len(dice)) if roll.pins else {}
    pins = {pin.die: places.get(pin.place) for pin in roll.pins}
    # An older save may have been pinned under other rulings.
    fitting = {i: p for i, p in pins.items() if not p or p.slot.takes(dice[i].colour, dice[i].face)}
    return best_match(dice, attack, fitting)


def explained(fight: Fight, rulings: PoolRulings) -> View:
    """The verdict on the dice on the table."""
    names = [each.name for each, _ in members(on_table(fight).pool, targets_of(fight))]
    return explain.explain(
        resolution_of(fight, rulings), names, hostile=on_table(fight).pool.hostile
    )


@lru_cache(maxsize=8)
def applied(fight: Fight, rulings: PoolRulings) -> Fight:
    """The fight once the roll on the table, if there is one, has taken its wounds off."""
    if not (roll := fight.on_table):
        return fight
    match, fighters = resolution_of(fight, rulings), fight.fighters
    foes = members(roll.pool, targets_of(fight))
    for index, (foe, member) in enumerate(foes):
        now = named(fighters, foe.key)
        fighters = updated(fighters, now.wounded(member, match.wounds_on(index)))
    # A Sneak Attack follows an attack on one foe that met its threshold and left it standing.
    open_to_sneak = match.met and len(foes) == 1 and not match.felled()
    opening = None
    if open_to_sneak and not roll.pool.hostile and not roll.pool.follow_up:
        opening = Opening(foes[0][0].key, tuple(dict.fromkeys(d.by for d in roll.pool.dice)))
    return replace(fight.with_fighters(fighters), opening=opening).settled()


def report(fight: Fight, rulings: PoolRulings, what: str) -> Done[Fight]:
    """Finish an action that leaves dice on the table, with their verdict."""
    view = explained(fight, rulings)
    verdict = verdict_of(view)
    return Done(fight, f"{what}: {verdict.text() if verdict else ''}", view)


def reachable(pool: OpenPool, fight: Fight) -> list[Fighter]:
    """Those whom a pool can be rolled against."""
    standing = fight.standing(heroes=pool.hostile)
    return [each for each in standing if not pool.follow_up or each.key == pool.target]


def _reachable(form: RollPool) -> list[Fighter]:
    return reachable(form.pool, form.state)


class RollPool(Move):
    """End a chain and roll its pool."""

    verb = "End the chain and roll"
    rolls = True
    pool: Choice[OpenPool] = Choice("Pool", lambda form: form.state.pools)
    target = Choice("Against", _reachable, shown=lambda form: not form.pool.several)
    targets = Choices("Against", _reachable, shown=lambda form: form.pool.several)

    def chosen(self) -> Sequence[Fighter]:
        """The fighters that it is rolled against."""
        return self.targets if self.pool.several else [self.target]

    def odds(self) -> View:
        attack = attack_of(self.pool, self.chosen(), self.rulings)
        return [
            explain.stakes(
                explain.remembered_odds(self.pool.pool, attack),
                attack,
                of_many=len(self.chosen()[0].standing) > 1,
            )
        ]

    def faces_hint(self) -> str:
        return explain.faces_hint(self.pool.pool)

    def apply(self, dice: Dice) -> Done[Fight]:
        require(not self.state.thrown, "The thrown hero is in mid-air, and acts next.")
        attack_of(self.pool, self.chosen(), self.rulings)
        faces = tuple(die.face for die in roll_pool(self.pool.pool, dice))
        targets = tuple(each.key for each in self.chosen())
        roll = OnTable(self.pool, targets, faces, switches=tuple(sorted(self.rulings.changes())))
        fight = replace(self.state.without_pool(self.pool), on_table=roll, opening=None)
        roller = fight.name_of(self.pool.dice[-1].by)
        return report(fight, self.rulings, f"{roller} rolls {self.pool.name}")


class ApplyWounds(OnRoll):
    """Take the wounds off for good."""

    verb = "Apply wounds"

    def apply(self, dice: Dice) -> Done[Fight]:
        roll, match = on_table(self.state), resolution_of(self.state, self.rulings)
        foes = members(roll.pool, targets_of(self.state))
        fallen = f" {match.felled()} down." if match.felled() else ""
        taken = explain.wounds_by_foe(match, [foe.name for foe, _ in foes])
        return Done(applied(self.state, self.rulings), f"Wounds: {taken}.{fallen}")


class DropPool(Move):
    """Take away a pool that has nothing left to hit."""

    verb = "Drop the pool"
    pool: Choice[OpenPool] = Choice("Pool", lambda form: form.state.pools)

    def apply(self, dice: Dice) -> Done[Fight]:
        return Done(self.state.without_pool(self.pool).settled(), f"{self.pool.name} is dropped.")


class EndRound(Move):
    """End the round. Every pool that is still open must then be rolled."""

    verb = "End the round"

    def apply(self, dice: Dice) -> Done[Fight]:
        fight = replace(self.state, ending=True, thrown=None, opening=None).settled()
        if fight.ending:
            return Done(fight, "The round is ending: resolve the open pools.")
        return Done(fight, f"Round {fight.round} begins.")
