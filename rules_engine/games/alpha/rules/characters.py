"""Characters and foes, and the party that holds them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules_engine import require
from rules_engine.games.alpha.rules.attack import Weapon, armour_cost
from rules_engine.games.alpha.rules.attributes import HIGHEST, LOWEST, Attribute
from rules_engine.games.alpha.rules.bodies import HUMANOID, places_in, read_shape
from rules_engine.games.alpha.rules.magic import MOST_COST
from rules_engine.rosters import MAX_ROSTER, BaseParty, Member, check_roster, joined
from rules_engine.words import signed

BASE_HIT_POINTS = 10
MOST_TRAITS = 3
SKILL_BONUS = 1


@dataclass(frozen=True)
class Trait:
    """Something innate. It gives advantage, and one automatic success each day."""

    name: str
    daily: str = ""
    used: bool = False


@dataclass(frozen=True)
class Skill:
    """Something learned, and the score that it takes to learn it."""

    name: str
    does: str = ""
    needs: Attribute | None = None
    at_least: int = 0


@dataclass(frozen=True)
class Spell:
    """A caster's own spell, at the cost agreed with the DM."""

    name: str
    cost: int
    does: str = ""
    casts: int = 0
    power: int = 0

    def __post_init__(self) -> None:
        require(1 <= self.cost <= MOST_COST, f"A spell costs from 1 to {MOST_COST}.")


TRAITS = (
    Trait("Graceful", "succeed at something that needs grace"),
    Trait("Sneaky", "creep up on someone"),
    Trait("Intimidating", "make someone think again about crossing you"),
)
SKILLS = (
    Skill("Lockpicking", "open locks with tools"),
    Skill("Ropeworking", "gain a bonus wherever a rope would help"),
    Skill("Basic engineering", "measure roughly, and get help from simple machines"),
    Skill("Advanced biochemistry", "understand living chemistry", Attribute.INT, 1),
)


@dataclass(frozen=True)
class Character(Member):
    """A character, or a foe if it has `own_hit_points`.

    Attributes:
        drained: What magic has taken from each score.
        effects: Those that the DM has applied, such as a stun. They last until the DM ends them.
    """

    scores: tuple[int, ...]
    drained: tuple[int, ...] = (0,) * len(Attribute)
    damage: int = 0
    injuries: tuple[str, ...] = ()
    weapon: Weapon = Weapon.LIGHT
    armour: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    body: str = HUMANOID
    own_hit_points: int | None = None
    effects: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require(
            len(self.scores) == len(self.drained) == len(Attribute), "There are six attributes."
        )
        sound = all(
            LOWEST <= now <= full <= HIGHEST
            for now, full in zip(self.current, self.scores, strict=True)
        )
        require(sound, f"An attribute is from {signed(LOWEST)} to {signed(HIGHEST)}.")
        require(
            0 <= self.damage <= self.most_hit_points and self.most_hit_points,
            "Hit points stop at 0.",
        )
        require(len(self.traits) <= MOST_TRAITS, f"A character has {MOST_TRAITS} traits.")
        for kind in ("injuries", "effects"):
            require(
                len(getattr(self, kind)) <= MAX_ROSTER, f"There is room for {MAX_ROSTER} {kind}."
            )
        require(set(self.armour) <= set(places_in(self.body)), "Armour covers a location.")
        for kind in ("traits", "skills", "spells"):
            check_roster(getattr(self, kind), kind)

    @property
    def is_foe(self) -> bool:
        """Whether the DM runs it."""
        return self.own_hit_points is not None

    @property
    def current(self) -> tuple[int, ...]:
        """The scores after magic's drain."""
        return tuple(score - lost for score, lost in zip(self.scores, self.drained, strict=True))

    @property
    def most_hit_points(self) -> int:
        """Ten plus undrained stamina, so that casting cannot injure."""
        return (
            BASE_HIT_POINTS + self.scores[Attribute.STA.place]
            if self.own_hit_points is None
            else self.own_hit_points
        )

    @property
    def hit_points(self) -> int:
        """The hit points that are left."""
        return self.most_hit_points - self.damage

    def modifier(self, attribute: Attribute) -> int:
        """What an attribute adds to a roll, after drain and the weight of armour."""
        slowed = armour_cost(len(self.armour)) if attribute is Attribute.SPD else 0
        return self.current[attribute.place] - slowed

    def harmed(self, damage: int) -> Character:
        """The character after losing hit points, or regaining them if `damage` is negative."""
        return replace(self, damage=max(0, min(self.most_hit_points, self.damage + damage)))

    def trained(self, attribute: Attribute, change: int) -> Character:
        """The character after use has raised an attribute, or misuse has lowered it."""
        scores = tuple(s + change * (i == attribute.place) for i, s in enumerate(self.scores))
        drained = tuple(
            max(0, min(lost, s - LOWEST)) for s, lost in zip(scores, self.drained, strict=True)
        )
        return replace(self, scores=scores, drained=drained, damage=0).harmed(self.damage)


@dataclass(frozen=True)
class BodyShape:
    """A hit-location table that the DM has named."""

    name: str
    table: str

    def __post_init__(self) -> None:
        read_shape(self.table)


@dataclass(frozen=True)
class Party(BaseParty[Character]):
    """Everyone in play, and the DM's body shapes and hidden foes."""

    characters: tuple[Character, ...] = ()
    shapes: tuple[BodyShape, ...] = ()
    hidden: tuple[Character, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_roster(self.shapes, "body shapes")
        check_roster(self.hidden, "hidden foes")

    @property
    def foes(self) -> list[Character]:
        """Those in play whom the DM runs."""
        return [each for each in self.characters if each.is_foe]

    def faced_by(self, foe: Character) -> Party:
        """The party once a foe appears. With no other standing, the turns start again."""
        acted = self.acted if self.standing(foes=True) else ()
        return replace(self, characters=joined(self.characters, foe), acted=acted)

    def without_foe(self, foe: Character) -> Party:
        """The party once a foe has left the fight."""
        return self.without_character(foe)

    def standing(self, *, foes: bool) -> list[Character]:
        """The foes, or the characters, who have hit points left."""
        return [each for each in self.characters if each.is_foe == foes and each.hit_points]

    @property
    def heroes_won(self) -> bool | None:
        """Whether the characters are the side left standing, once only one is."""
        if len({each.is_foe for each in self.characters}) < 2:
            return None
        heroes, foes = (bool(self.standing(foes=side)) for side in (False, True))
        return None if heroes and foes else heroes
