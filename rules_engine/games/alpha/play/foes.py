"""The actions with which the DM sets up foes, their body shapes, and whole fights."""

from dataclasses import replace

from rules_engine import Dice, quoted, require
from rules_engine.games.alpha.play.actions import Armed
from rules_engine.games.alpha.play.forms import score
from rules_engine.games.alpha.rules.attack import Weapon
from rules_engine.games.alpha.rules.attributes import SAMPLE_SPREAD, Attribute
from rules_engine.games.alpha.rules.bodies import HUMANOID, checked_shape, places_in
from rules_engine.games.alpha.rules.characters import TRAITS, BodyShape, Character, Party, Spell
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.rosters import free_name, key_of, with_ids, without
from rules_engine.tools import (
    Action,
    Choice,
    Choices,
    Done,
    Name,
    Number,
    Parsed,
    Toggle,
    added_unseen,
)

HUMAN = BodyShape("Humanoid", HUMANOID)


class AddFoe(Armed):
    """Add a foe from the few numbers that a fight needs."""

    verb = "Add foe"
    name = Name("Name", "Foe")
    strength = score("str")
    speed = score("spd")
    hit_points = Number("Hit points", 10, 1, 999)
    body: Choice[BodyShape] = Choice("Body", lambda form: [HUMAN, *form.state.shapes])
    armour = Choices("Armour", lambda form: places_in(form.body.table))
    hidden = Toggle("Hidden from the players")

    def apply(self, dice: Dice) -> Done[Party]:
        party, given = self.state, {Attribute.SPD: self.speed, Attribute.STR: self.strength}
        foe = Character(
            free_name([*party.characters, *(party.hidden if self.hidden else ())], self.name),
            tuple(given.get(each, 0) for each in Attribute),
            weapon=self.weapon,
            armour=self.armour,
            body=self.body.table,
            own_hit_points=self.hit_points,
            id=self.new_id,
        )
        if self.hidden:
            return added_unseen(party, foe)
        return Done(party.faced_by(foe), f"{foe.name} appears.")


class SaveShape(Action[Party, AlphaRulings]):
    """Write or rewrite the hit-location table of another body shape."""

    verb = "Save shape"
    name = Name("Shape")
    table = Parsed(
        "Table",
        HUMANOID,
        checked_shape,
        lines=6,
        hint="Faces, a location, and its effect after a colon.",
    )
    was = Name("Its old name", optional=True)
    replaces = Toggle("Replace any other of that name", True)

    def apply(self, dice: Dice) -> Done[Party]:
        key = key_of(self.name)
        require(key != key_of(HUMAN), "The humanoid table is the draft's. Choose another name.")
        others = [each for each in self.state.shapes if key_of(each) != key_of(self.was)]
        is_free = self.replaces or key not in map(key_of, others)
        require(is_free, f"There is a shape called {quoted(self.name)}. Choose another name.")
        shape = BodyShape(self.name, self.table)
        party = replace(self.state, shapes=(*without(others, shape), shape))
        return Done(party, "A body shape is saved, for foes added from now on.")


class DeleteShape(Action[Party, AlphaRulings]):
    """Delete a body shape. Foes who have it keep it."""

    verb = "Delete shape"
    shape: Choice[BodyShape] = Choice("Shape", lambda form: form.state.shapes)

    def apply(self, dice: Dice) -> Done[Party]:
        party = replace(self.state, shapes=without(self.state.shapes, self.shape))
        return Done(party, "A body shape is deleted.")


_OUR_PARTY = (
    Character("Brand", SAMPLE_SPREAD, weapon=Weapon.HEAVY),
    Character("Wren", (2, 1, 0, -1, 0, -2), traits=TRAITS[:1]),
    Character("Sage", (0, -1, -2, 1, 2, 0), spells=(Spell("Shove", 2, "push a foe away"),)),
)
_OUR_FOES = (
    Character("Bandit", (0,) * len(Attribute), own_hit_points=4),
    Character("Orc", (-1, 1, 0, 0, 0, 0), weapon=Weapon.HEAVY, own_hit_points=6),
)


class NextFight(Action[Party, AlphaRulings]):
    """Clear away the foes. Harm stays until it is healed."""

    verb = "Next fight"

    def apply(self, dice: Dice) -> Done[Party]:
        heroes = tuple(each for each in self.state.characters if not each.is_foe)
        return Done(replace(self.state, characters=heroes, acted=()), "The fight is over.")


class StartScene(Action[Party, AlphaRulings]):
    """Add a ready-made fight of ours, with three characters if there are none yet."""

    verb = "Start a ready-made scene"

    def apply(self, dice: Dice) -> Done[Party]:
        has_heroes = any(not each.is_foe for each in self.state.characters)
        added = with_ids([*(() if has_heroes else _OUR_PARTY), *_OUR_FOES], self.new_id)
        party = replace(self.state, characters=(*self.state.characters, *added), acted=())
        return Done(party, "A bandit and an orc spring out.")
