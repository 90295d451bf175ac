"""The state of a fight: who is in it, the open pools, and the dice on the table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules_engine import require
from rules_engine.games.pool_party.rules.colours import MAGICAL, read_colour
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rules.pools import Pool, PoolDie, check_dice, read_dice
from rules_engine.rosters import check_roster, free_name, joined, named, updated, without


@dataclass(frozen=True)
class Added:
    """One die in an open pool, and who put it there."""

    by: str
    colour: str
    die: str

    def __post_init__(self) -> None:
        require(read_colour(self.colour) == self.colour, "A die's colour is damaged.")
        read_dice(self.die)


def added(by: str, pool: Iterable[PoolDie]) -> tuple[Added, ...]:
    """Mark dice as someone's."""
    return tuple(Added(by, each.colour, each.die.name) for each in pool)


@dataclass(frozen=True)
class OpenPool:
    """A pool that has not been resolved.

    Attributes:
        several: Whether it may be resolved against several foes.
        hostile: Whether it is a foe's, aimed at a hero.
        horde: Whether it pays the threshold for each wound.
        follow_up: Whether it is a Sneak Attack, which is all spillover.
        members: Those of a group of foes who gave it its dice, in equal shares.
    """

    name: str
    dice: tuple[Added, ...]
    target: str
    several: bool = False
    hostile: bool = False
    horde: bool = False
    follow_up: bool = False
    members: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        require(self.dice, "That would be a pool of no dice.")
        for die in self.dice:
            check_dice(die.colour, len(self.dice))

    @property
    def pool(self) -> Pool:
        """Its dice, whoever added them."""
        return tuple(PoolDie(each.colour, read_dice(each.die)[1]) for each in self.dice)

    @property
    def has_magic(self) -> bool:
        """Whether spells can work on it."""
        return any(die.colour == MAGICAL for die in self.dice)

    def left_to(self, standing: Mapping[str, Sequence[int]]) -> OpenPool | None:
        """The pool without the dice of those who have fallen or left, if any dice remain."""
        if not self.members:
            dice = tuple(die for die in self.dice if standing.get(die.by))
            return replace(self, dice=dice) if dice else None
        group = standing.get(self.dice[0].by, ())
        members = tuple(member for member in self.members if member in group)
        kept = len(self.dice) // len(self.members) * len(members)
        return replace(self, dice=self.dice[:kept], members=members) if kept else None


@dataclass(frozen=True)
class Pin:
    """A die that the roller has placed by hand. An empty `place` sets it aside."""

    die: int
    place: str


@dataclass(frozen=True)
class OnTable:
    """A rolled pool whose wounds have not been applied.

    Attributes:
        adjusted: Those who have used Alchemy on it.
        switches: Those that were on when it was rolled. An older save does not say.
    """

    merged_as = "whole"

    pool: OpenPool
    targets: tuple[str, ...]
    faces: tuple[int, ...]
    pins: tuple[Pin, ...] = ()
    adjusted: tuple[str, ...] = ()
    switches: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        whole = len(self.faces) == len(self.pool.dice) and self.targets
        require(
            whole and all(0 <= p.die < len(self.faces) for p in self.pins), "The roll is damaged."
        )


@dataclass(frozen=True)
class Opening:
    """A foe whose threshold an ally has just met, which allows a Sneak Attack."""

    foe: str
    by: tuple[str, ...]


@dataclass(frozen=True)
class Thrown:
    """A hero in mid-air, who must act next and on this pool."""

    hero: str
    pool: str


@dataclass(frozen=True)
class Fight:
    """The whole state of the table. Every part of it refers to a fighter by their key.

    Attributes:
        ending: Whether the round is ending, so that the open pools must be rolled.
        acted: The turns taken this round. It is a reminder, since the draft sets no limit.
    """

    round: int = 1
    fighters: tuple[Fighter, ...] = ()
    pools: tuple[OpenPool, ...] = ()
    on_table: OnTable | None = None
    opening: Opening | None = None
    thrown: Thrown | None = None
    ending: bool = False
    acted: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_roster(self.fighters, "heroes and foes")
        check_roster(self.pools, "open pools")
        for key in self.on_table.targets if self.on_table else ():
            require(named(self.fighters, key).standing, "The roll is against a fallen foe.")
        if self.thrown:
            named(self.pools, self.thrown.pool)

    def standing(self, *, heroes: bool) -> list[Fighter]:
        """The heroes, or the foes, who are still up."""
        return [each for each in self.fighters if each.is_hero == heroes and each.standing]

    def name_of(self, key: str) -> str:
        """What a fighter is called."""
        return next((each.name for each in self.fighters if each.key == key), "Someone who left")

    @property
    def open_to_heroes(self) -> list[OpenPool]:
        """The pools that a hero can build on."""
        return [pool for pool in self.pools if not pool.hostile and not pool.follow_up]

    def with_pool(self, pool: OpenPool) -> Fight:
        """The fight with a pool opened or changed. Acting ends any chance to follow up."""
        known = any(each.name == pool.name for each in self.pools)
        pools = updated(self.pools, pool) if known else (*self.pools, pool)
        return replace(self, pools=pools, opening=None, thrown=None)

    def without_pool(self, pool: OpenPool) -> Fight:
        """The fight with a pool taken away."""
        return replace(self, pools=without(self.pools, pool), thrown=None)

    def waiting(self, fighter: Fighter) -> list[int]:
        """The members who are yet to act, the least wounded first."""
        if fighter.key in self.acted:
            return []
        return [each for each in fighter.standing[::-1] if fighter.turn_of(each) not in self.acted]

    def acted_by(self, fighter: Fighter, members: Iterable[int] = (0,)) -> Fight:
        """The fight once someone has spent an action."""
        turns = (*self.acted, *map(fighter.turn_of, members))
        return replace(self, acted=tuple(dict.fromkeys(turns)))

    def with_fighters(self, fighters: tuple[Fighter, ...]) -> Fight:
        """The fight once wounds have changed. Whoever falls or leaves takes their dice along."""
        up = {each.key: each.standing for each in fighters}
        pools = (pool.left_to(up) for pool in self.pools)
        acted = tuple(turn for turn in self.acted if turn.partition("#")[0] in up)
        return Fight(
            self.round, fighters, tuple(filter(None, pools)), ending=self.ending, acted=acted
        )

    @property
    def heroes_won(self) -> bool | None:
        """Whether the heroes are the side left standing, once only one is."""
        if len({each.is_hero for each in self.fighters}) < 2:
            return None
        heroes, foes = (bool(self.standing(heroes=side)) for side in (True, False))
        return None if heroes and foes else heroes

    def joined_by(self, fighter: Fighter) -> Fight:
        """The fight with a newcomer, who is numbered if their name is taken."""
        newcomer = fighter.renamed(free_name(self.fighters, fighter.name))
        return replace(self, fighters=joined(self.fighters, newcomer))

    def next_fight(self, *, rested: bool) -> Fight:
        """A new fight with the same heroes, and no foes yet."""
        heroes = (each for each in self.fighters if each.is_hero)
        return Fight(fighters=tuple(replace(e, lost=((),)) if rested else e for e in heroes))

    def ready_for_foes(self) -> Fight:
        """The fight that a foe would join: this one, or a new one if this is over.

        Heroes who won keep their wounds. Those who lost get up again.
        """
        return self if self.heroes_won is None else self.next_fight(rested=not self.heroes_won)

    def settled(self) -> Fight:
        """The fight, moved on to the next round if this one is ending and nothing is left."""
        if self.ending and not self.pools and not self.on_table:
            return replace(self, round=self.round + 1, ending=False, acted=())
        return self
