"""The actions of arms, strength and stealth."""

from __future__ import annotations

from dataclasses import replace

from rules_engine import RulesError, require
from rules_engine.games.pool_party.play.chains import (
    NEW_POOL,
    PoolAction,
    d6s,
    needs_pool,
    standing_foes,
)
from rules_engine.games.pool_party.play.forms import coloured
from rules_engine.games.pool_party.rules.colours import MAGICAL, PHYSICAL
from rules_engine.games.pool_party.rules.fight import Fight, OpenPool, Thrown
from rules_engine.games.pool_party.rules.fighters import MAX_GROUP, Abilities, Fighter
from rules_engine.games.pool_party.rules.pools import Pool, read_pool, write_pool
from rules_engine.rosters import named, updated
from rules_engine.tools import Choice, Number, OptionalChoice


class MeleeAttack(PoolAction):
    """Open a pool of strength and weapon dice."""

    verb = "Melee Attack"
    target = Choice("Target", standing_foes)

    def dice(self) -> Pool:
        """The dice of the blow."""
        return d6s(PHYSICAL, self.abilities.strength + self.abilities.weapon)

    def act(self) -> Fight:
        if thrown := self.state.thrown:
            pool = self.joined(named(self.state.pools, thrown.pool), self.dice())
            return self.state.with_pool(replace(pool, target=self.target.key))
        return self.state.with_pool(self.opened(self.dice(), self.target))


class MagicalMeleeAttack(MeleeAttack):
    """A Melee Attack with the weapon's Magical dice as well."""

    verb = "Magical Melee Attack"

    def dice(self) -> Pool:
        require(self.abilities.enchantment, f"{self.who.name} has no magical weapon.")
        return super().dice() + d6s(MAGICAL, self.abilities.enchantment)


def _teammates(form: PoolAction) -> list[Fighter]:
    others = [hero for hero in form.state.standing(heroes=True) if hero != form.who]
    require(others, "There is no teammate to throw.")
    return others


class ThrowTeammate(PoolAction):
    """Open a pool of your strength and a teammate's size. They act on it at once."""

    verb = "Throw a Teammate"
    teammate = Choice("Teammate", _teammates)
    target = Choice("At", standing_foes)

    def act(self) -> Fight:
        size = (self.teammate.abilities or Abilities()).size
        pool = self.opened(d6s(PHYSICAL, self.abilities.strength + size), self.target)
        return replace(self.state.with_pool(pool), thrown=Thrown(self.teammate.key, pool.name))


def _swept(form: FightTheHorde) -> list[Fighter]:
    """The foes for an attack on several. A pool that is joined keeps its aim, unless told."""
    aim = form.pool.target if form.pool else ""
    return sorted(standing_foes(form), key=lambda foe: (foe.key != aim, len(foe.standing) < 2))


class FightTheHorde(PoolAction):
    """Add an attack to a pool, or open one, that can then hit several foes."""

    verb = "Fight the Horde"

    pool: Choice[OpenPool | None] = OptionalChoice[OpenPool](
        "Pool", lambda form: [*form.state.open_to_heroes, None], none=NEW_POOL
    )
    target = Choice("Target", _swept, hint="You can add more when you roll.")

    def act(self) -> Fight:
        dice = d6s(PHYSICAL, self.abilities.strength + self.abilities.weapon)
        pool = self.joined(self.pool, dice) if self.pool else self.opened(dice, self.target)
        return self.state.with_pool(replace(pool, target=self.target.key, several=True))


class DefeatTheHordes(FightTheHorde):
    """Fight the Horde, but only by joining an open pool."""

    verb = "Defeat the Hordes"

    pool = Choice("Pool", needs_pool)


def _opened_foe(form: PoolAction) -> list[Fighter]:
    opening = form.state.opening
    if opening is None or opening.by == (form.who.key,):
        raise RulesError(
            "A Sneak Attack comes straight after an ally's attack that met the foe's threshold."
        )
    return [named(form.state.fighters, opening.foe)]


class SneakAttack(PoolAction):
    """Follow an ally's attack with stealth dice that are all spillover."""

    verb = "Sneak Attack"
    target = Choice("Target", _opened_foe)

    def act(self) -> Fight:
        require(self.abilities.stealth, f"{self.who.name} has no stealth.")
        dice = d6s(PHYSICAL, self.abilities.stealth)
        return self.state.with_pool(self.opened(dice, self.target, follow_up=True))


class Improvise(PoolAction):
    """Open a pool, or join one, with any dice that the table agrees on."""

    verb = "Another action"
    pool = OptionalChoice[OpenPool]("Pool", lambda form: form.state.open_to_heroes, none=NEW_POOL)
    target = Choice("Target", standing_foes, shown=lambda form: form.pool is None)
    extra = coloured("Dice", "Mental: 3d6", read_pool)

    def act(self) -> Fight:
        require(self.who.is_hero, "Only a hero can improvise.")
        if self.pool is None:
            return self.state.with_pool(self.opened(self.extra, self.target))
        return self.state.with_pool(self.joined(self.pool, self.extra))


def _heroes(form: PoolAction) -> list[Fighter]:
    fight = form.state
    require(fight.standing(heroes=True), "There is no hero standing.")
    return fight.standing(heroes=True)


class FoeAttack(PoolAction):
    """A foe attacks. All of a horde who can reach the target share one pool."""

    verb = "Attack"
    target = Choice("Target", _heroes)
    attackers = Number("Attackers", 1, 1, MAX_GROUP, shown=lambda form: form.who.creature.horde)
    each = coloured("Dice for each", "Physical: 3d6", read_pool)

    def act(self) -> Fight:
        require(not self.who.is_hero, "A hero uses one of the heroes' actions.")
        standing = len(self.who.standing)
        require(self.attackers <= standing, f"Only {standing} of them are standing.")
        horde, actors = self.who.creature.horde, tuple(self.actors())
        pool = self.opened(self.each * len(actors), self.target, hostile=True, horde=horde)
        fighters = updated(self.state.fighters, replace(self.who, attack=write_pool(self.each)))
        return replace(self.state, fighters=fighters).with_pool(replace(pool, members=actors))

    def actors(self) -> list[int]:
        in_order = dict.fromkeys([*self.state.waiting(self.who), *self.who.standing])
        return list(in_order)[: self.attackers]
