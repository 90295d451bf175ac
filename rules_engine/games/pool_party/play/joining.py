"""The actions by which heroes and foes join the fight and leave it."""

from __future__ import annotations

from dataclasses import replace

from rules_engine import Dice, require
from rules_engine.games.pool_party.play.forms import OWN, CreatureForm, coloured, is_own
from rules_engine.games.pool_party.play.resolving import Move
from rules_engine.games.pool_party.rules.creatures import Creature, creature_named, read_wounds
from rules_engine.games.pool_party.rules.fight import Fight
from rules_engine.games.pool_party.rules.fighters import MAX_ABILITY, MAX_GROUP, Abilities, Fighter
from rules_engine.games.pool_party.rules.patterns import split_thresholds
from rules_engine.rosters import updated, without
from rules_engine.tools import Choice, Done, Name, Number, OptionalChoice, Toggle
from rules_engine.views import Facts, Note, View

# The draft gives only the abilities that its scenes use. The rest are `Abilities`' defaults.
HEROES = {
    "Ace": Abilities(strength=2, weapon=1, enchantment=1),
    "Bex": Abilities(stealth=2),
    "Carp": Abilities(magic=3),
    "Bren": Abilities(magic=2),
    "Tan": Abilities(strength=3),
    "Brobarian": Abilities(strength=2, weapon=2, size=2),
}
# The only hero whose defence the draft gives.
DEFENCE = creature_named("brobarian")


def _own(form: AddHero) -> bool:
    return form.hero is None


def _ability(label: str, default: int) -> Number:
    return Number(label, default, 0, MAX_ABILITY, shown=_own)


def ability_facts(abilities: Abilities) -> Facts:
    """The abilities that a hero has dice in."""
    return Facts({name.capitalize(): dice for name, dice in vars(abilities).items() if dice})


class AddHero(Move):
    """Add one of the draft's heroes, or one of your own."""

    verb = "Add hero"
    hero = OptionalChoice[str]("Hero", [*HEROES, None], none=OWN)
    name = Name("Name", shown=_own)
    strength = _ability("Strength", 2)
    weapon = _ability("Weapon or skill", 1)
    enchantment = _ability("Enchantment", 0)
    magic = _ability("Magic", 0)
    stealth = _ability("Stealth", 0)
    size = _ability("Size", 2)
    thresholds = coloured("Thresholds", DEFENCE.thresholds[0], split_thresholds, shown=_own)
    wounds = coloured("Wounds", DEFENCE.wounds, read_wounds, shown=_own)

    def odds(self) -> View:
        if self.hero is None:
            return ()
        borrowed = "Abilities and defences that the draft does not give this hero are ours."
        return [ability_facts(HEROES[self.hero]), Note(borrowed, "house")]

    def apply(self, dice: Dice) -> Done[Fight]:
        name = self.hero or self.name
        own = Abilities(
            self.strength, self.weapon, self.enchantment, self.magic, self.stealth, self.size
        )
        abilities = HEROES[self.hero] if self.hero else own
        creature = Creature(name, self.wounds, self.thresholds)
        fight = self.state.joined_by(Fighter(name, creature, abilities, id=self.new_id))
        return Done(fight, f"{fight.fighters[-1].name} joins.")


class AddFoe(CreatureForm, Move):
    """Add a foe, or a group of them, from the bestiary or of your own."""

    verb = "Add foe"
    name = Name("Name", shown=is_own)
    count = Number("How many", 1, 1, MAX_GROUP)
    horde = Toggle("Horde", shown=is_own)

    def apply(self, dice: Dice) -> Done[Fight]:
        creature = self.chosen(self.name if is_own(self) else "", horde=self.horde)
        foe = Fighter(creature.name, creature, lost=((),) * self.count, id=self.new_id)
        fight = self.state.ready_for_foes().joined_by(foe)
        strength = f", {self.count} strong" if self.count > 1 else ""
        begins = "" if self.state.heroes_won is None else "A new fight begins. "
        return Done(fight, f"{begins}{fight.fighters[-1].name} joins{strength}.")


class _Between(Move):
    who: Choice[Fighter] = Choice("Who", lambda form: form.state.fighters)

    def changed(self, fighters: tuple[Fighter, ...]) -> Fight:
        return self.state.with_fighters(fighters).settled()


class Recover(_Between):
    """Restore every wound, as after a rest."""

    verb = "Recover"

    def apply(self, dice: Dice) -> Done[Fight]:
        whole = replace(self.who, lost=((),) * len(self.who.lost))
        return Done(self.changed(updated(self.state.fighters, whole)), f"{whole.name} recovers.")


def _lost_wounds(form: _Between) -> list[str]:
    who = form.who
    require(any(who.lost), f"{who.name} is unhurt.")
    return [str(who.creature.track[wound]) for wound in who.lost[who.last_hurt]]


class RestoreWound(_Between):
    """Give back one wound, to put a slip right."""

    verb = "Restore it"
    wound = Choice("Wound", _lost_wounds)

    def apply(self, dice: Dice) -> Done[Fight]:
        lost, member = list(self.who.lost), self.who.last_hurt
        place = _lost_wounds(self).index(self.wound)
        lost[member] = lost[member][:place] + lost[member][place + 1 :]
        mended = updated(self.state.fighters, replace(self.who, lost=tuple(lost)))
        return Done(self.changed(mended), f"{self.who.name} gets back a wound: {self.wound}.")


class Rename(_Between):
    """Give a hero or a foe another name."""

    verb = "Rename"
    name = Name("New name")

    def apply(self, dice: Dice) -> Done[Fight]:
        fighters = updated(self.state.fighters, self.who.renamed(self.name))
        return Done(replace(self.state, fighters=fighters), f"{self.who.name} is now {self.name}.")


class Leave(_Between):
    """Take someone out of the fight."""

    verb = "Remove"

    def apply(self, dice: Dice) -> Done[Fight]:
        return Done(
            self.changed(without(self.state.fighters, self.who)), f"{self.who.name} leaves."
        )
