"""The actions that need Magic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules_engine import require
from rules_engine.games.pool_party.play.chains import PoolAction, d6s, needs_pool, standing_foes
from rules_engine.games.pool_party.play.forms import coloured
from rules_engine.games.pool_party.rules.colours import MAGICAL, PHYSICAL, read_colour
from rules_engine.games.pool_party.rules.fight import Added, Fight, OpenPool
from rules_engine.games.pool_party.rules.pools import MAX_POOL, read_dice, read_pool, write_pool
from rules_engine.tools import Choice, Number, Parsed

CHANNEL_DICE = 1


def _magic_pools(form: PoolAction) -> list[OpenPool]:
    pools = [pool for pool in form.state.open_to_heroes if pool.has_magic]
    require(pools, f"{form.verb} needs an open pool with Magical dice in it.")
    return pools


class Spell(PoolAction):
    """An action that only someone with Magic can take."""

    def magic(self) -> int:
        """The caster's Magic."""
        require(self.abilities.magic, f"{self.who.name} has no Magic, which {self.verb} needs.")
        return self.abilities.magic


class DirectSpell(Spell):
    """Open a pool of Magic and the spell's own dice."""

    verb = "Direct Spell"
    target = Choice("Target", standing_foes)
    spell = coloured(
        "The spell's dice", "Magical: 1d6; Physical: 1d6", read_pool, hint="These are a fireball's."
    )

    def act(self) -> Fight:
        dice = d6s(MAGICAL, self.magic()) + self.spell
        return self.state.with_pool(self.opened(dice, self.target))


class Channel(Spell):
    """Add Magic and one more die to an open pool."""

    verb = "Channel"
    pool = Choice("Pool", _magic_pools)

    def act(self) -> Fight:
        return self.state.with_pool(
            self.joined(self.pool, d6s(MAGICAL, self.magic() + CHANNEL_DICE))
        )


def _effect_is(*effects: str) -> Callable[[ComboSpell | MagicalLens], bool]:
    return lambda form: form.effect in effects


def _colours_in_pool(form: ComboSpell) -> list[str]:
    return list(dict.fromkeys(die.colour for die in form.pool.dice))


class ComboSpell(Spell):
    """Add dice to a pool that has magic in it, or change the colour or size of some."""

    verb = "Combo Spell"
    pool = Choice("Pool", _magic_pools)
    effect = Choice("Effect", ("add", "recolour", "resize"))
    extra = coloured("Dice to add", "Magical: 1d6", read_pool, shown=_effect_is("add"))
    colour = Choice("Dice of", _colours_in_pool, shown=_effect_is("recolour", "resize"))
    count = Number("How many", 1, 1, MAX_POOL, shown=_effect_is("recolour", "resize"))
    new_colour = coloured("New colour", PHYSICAL, read_colour, shown=_effect_is("recolour"))
    new_size = Parsed(
        "New die", "d8", lambda text: read_dice(text)[1].name, shown=_effect_is("resize")
    )

    def act(self) -> Fight:
        self.magic()
        if self.effect == "add":
            return self.state.with_pool(self.joined(self.pool, self.extra))
        change = (
            {"colour": self.new_colour} if self.effect == "recolour" else {"die": self.new_size}
        )
        dice = list(self.pool.dice)
        open_to_change = [
            index
            for index, die in enumerate(dice)
            if die.colour == self.colour and replace(die, **change) != die
        ]
        require(
            len(open_to_change) >= self.count,
            f"The pool has {len(open_to_change)} {self.colour} dice that this would change.",
        )
        for index in open_to_change[: self.count]:
            dice[index] = replace(dice[index], **change)
        return self.state.with_pool(replace(self.pool, dice=tuple(dice)))


def _lens_pools(form: MagicalLens) -> list[OpenPool]:
    return _magic_pools(form) if form.effect == "merge" else needs_pool(form)


def _other_magic_pools(form: MagicalLens) -> list[OpenPool]:
    others = [pool for pool in _magic_pools(form) if pool != form.pool]
    require(others, "A merge needs two open pools with Magical dice in them.")
    return others


class MagicalLens(Spell):
    """Merge two pools that have magic in them, or split a pool in two."""

    verb = "Magical Lens"
    effect = Choice("Effect", ("merge", "split"))
    pool = Choice("Pool", _lens_pools)
    other = Choice("With", _other_magic_pools, shown=_effect_is("merge"))
    taken = coloured("Dice for the new pool", "Magical: 1d6", read_pool, shown=_effect_is("split"))
    target = Choice("Its target", standing_foes, shown=_effect_is("split"))

    def act(self) -> Fight:
        self.magic()
        if self.effect == "merge":
            several = self.pool.several or self.other.several
            merged = replace(self.pool, dice=self.pool.dice + self.other.dice, several=several)
            return self.state.without_pool(self.other).with_pool(merged)
        kept, moved = list(self.pool.dice), list[Added]()
        for wanted in self.taken:
            alike = [
                die for die in kept if (die.colour, die.die) == (wanted.colour, wanted.die.name)
            ]
            require(alike, f"The pool holds only {write_pool(self.pool.pool)}.")
            kept.remove(alike[-1])
            moved.append(alike[-1])
        require(kept, "A split must leave a die in each pool.")
        new = replace(self.opened(self.taken, self.target), dice=tuple(moved))
        return self.state.with_pool(replace(self.pool, dice=tuple(kept))).with_pool(new)
