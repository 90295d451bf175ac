"""The base of every action, which opens a pool or joins one when the round allows."""

from abc import abstractmethod
from dataclasses import replace
from fractions import Fraction

from rules_engine import Dice, Die, RulesError, require
from rules_engine.games.pool_party.play import explain
from rules_engine.games.pool_party.play.resolving import Move, attack_of
from rules_engine.games.pool_party.rules.fight import Fight, OpenPool, added
from rules_engine.games.pool_party.rules.fighters import Abilities, Fighter
from rules_engine.games.pool_party.rules.pools import Pool, PoolDie, write_pool
from rules_engine.rosters import free_name, named
from rules_engine.tools import Choice, Done
from rules_engine.views import Facts, View
from rules_engine.words import percent

NEW_POOL = "A new pool"


def d6s(colour: str, count: int) -> Pool:
    """Some ordinary dice of one colour."""
    return (PoolDie(colour, Die.of(6)),) * count


def standing_foes(form: Move) -> list[Fighter]:
    """The foes that an action can be aimed at."""
    fight = form.state
    require(fight.standing(heroes=False), "There is no foe standing. Add one first.")
    aimed_at = [pool.target for pool in fight.pools]
    # The foe that the party is already fighting comes first, and so is the default.
    return sorted(
        fight.standing(heroes=False), key=lambda foe: (foe.key not in aimed_at, not any(foe.lost))
    )


def needs_pool(form: Move) -> list[OpenPool]:
    """The pools that a hero can build on, of which there must be one."""
    fight = form.state
    require(fight.open_to_heroes, f"{form.verb} needs an open pool.")
    return fight.open_to_heroes


def aimed_at(pool: OpenPool, fight: Fight) -> Fighter:
    """A pool's target, or else the next who is standing."""
    standing = fight.standing(heroes=pool.hostile)
    require(standing, "There is no one left to hit.")
    return next((each for each in standing if each.key == pool.target), standing[0])


class PoolAction(Move):
    """An action that leaves a pool open. It shows what that pool would then do."""

    who: Choice[Fighter] = Choice(
        "Who", lambda form: [f for f in form.state.fighters if f.standing]
    )

    @abstractmethod
    def act(self) -> Fight:
        """The fight after the action."""

    @property
    def abilities(self) -> Abilities:
        """The acting hero's dice."""
        if self.who.abilities is None:
            raise RulesError(f"Only a hero can use {self.verb}.")
        return self.who.abilities

    def actors(self) -> list[int]:
        """Which members of a group take the action."""
        return [0]

    def opened(self, dice: Pool, target: Fighter, **marks: bool) -> OpenPool:
        """A new pool of the actor's."""
        name = free_name(self.state.pools, f"{self.who.name[:40]}'s pool")
        return OpenPool(name, added(self.who.key, dice), target.key, members=(), **marks)

    def joined(self, pool: OpenPool, dice: Pool) -> OpenPool:
        """A pool with the actor's dice added."""
        return replace(pool, dice=pool.dice + added(self.who.key, dice))

    def checked_act(self) -> Fight:
        """The fight after the action, if the state of the round allows it."""
        fight = self.state
        require(not fight.ending, "The round is ending. Roll the open pools first.")
        require(not any(pool.follow_up for pool in fight.pools), "Roll the Sneak Attack first.")
        after = self.act()
        if thrown := fight.thrown:
            builds = named(fight.pools, thrown.pool) not in after.pools
            message = (
                f"{fight.name_of(thrown.hero)} is in mid-air, and must act next, on {thrown.pool}."
            )
            require(self.who.key == thrown.hero and builds, message)
        return after

    def changed_pool(self) -> OpenPool:
        """The pool that the action would open or change."""
        pools = self.checked_act().pools
        return ([each for each in pools if each not in self.state.pools] or pools)[-1]

    def odds(self) -> View:
        pool, earlier = self.changed_pool(), {pool.name: pool for pool in self.state.pools}
        stakes = self._stakes(pool)
        if pool.name not in earlier:
            return [stakes]
        *now, average = stakes.facts.items()
        was = self._stakes(earlier[pool.name]).facts
        changes = {
            f"{name} (was {percent(old)})"
            if isinstance(old := was.get(name), Fraction)
            else name: new
            for name, new in now
        }
        return [Facts({**changes, "Average": average[1]})]

    def is_allowed(self) -> bool:
        """Whether it can be taken now, as it is filled in."""
        try:
            self.checked().checked_act()
        except RulesError:
            return False
        return True

    def _stakes(self, pool: OpenPool) -> Facts:
        target = aimed_at(pool, self.state)
        attack = attack_of(pool, [target], self.rulings)
        odds = explain.remembered_odds(pool.pool, attack)
        return explain.stakes(odds, attack, of_many=len(target.standing) > 1)

    def apply(self, dice: Dice) -> Done[Fight]:
        after = self.checked_act()
        aims = {pool.name: pool.target for pool in self.state.pools}
        says = f"{self.who.name} uses {self.verb}."
        for pool in (pool for pool in after.pools if pool not in self.state.pools):
            says += f" {pool.name} is {write_pool(pool.pool)}."
            if aims.get(pool.name, pool.target) != pool.target:
                says += f" It is now aimed at {after.name_of(pool.target)}."
        return Done(after.acted_by(self.who, self.actors()), says)
