"""The armoury, read from the author's tables. Percentages are held as fractions of 1."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules_engine.data import read_csv


class Family(StrEnum):
    """The classes of weapon."""

    FIST = "fist"
    BLUDGEON = "bludgeon"
    AXE = "axe"
    SWORD = "sword"
    POLEARM = "polearm"


class Reach(StrEnum):
    """How far a weapon reaches."""

    SHORT = "S"
    MEDIUM = "M"
    LONG = "L"


class Force(StrEnum):
    """The author's words for damage."""

    NONE = ""
    VERY_LOW = "very low"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Metal(StrEnum):
    """What a point that pierces mail meets in an armour."""

    NONE = ""
    MAIL = "mail"
    PLATE = "plate"


REACHES = list(Reach)


@dataclass(frozen=True, eq=False)
class Armour:
    """A suit of armour."""

    name: str
    price: int | None
    weight: Fraction
    blunt: Fraction
    cut: Fraction
    pierce: Fraction
    movement: Fraction
    mail: Metal
    steps_per_health: int | None
    terrain_proof: bool
    fire: Fraction
    magic: Fraction
    about: str


@dataclass(frozen=True, eq=False)
class Shield:
    """A shield. The pavise is two of these: held, and planted."""

    name: str
    weight: Fraction
    blunt: Fraction
    magic: Fraction
    block: Fraction
    stamina: Fraction
    about: str


@dataclass(frozen=True, eq=False)
class Weapon:
    """A weapon. Its damage is in the author's words. An open `speed` is None."""

    name: str
    family: Family
    two_handed: bool
    reach: Reach
    feet: Fraction
    weight: Fraction
    balance: Fraction
    stamina: Fraction
    speed: Fraction | None
    blunt: Force
    cut: Force
    pierce: Force
    pierces_mail: bool | None
    parry: Fraction

    @property
    def is_large(self) -> bool:
        """Whether it goes in the slot for a polearm or a two-hander."""
        return self.two_handed or self.family is Family.POLEARM


def _share(percentage: str) -> Fraction:
    return Fraction(percentage) / 100


ARMOURS = {
    row["name"]: Armour(
        name=row["name"],
        price=int(row["price"]) if row["price"] else None,
        weight=Fraction(row["weight"]),
        blunt=_share(row["blunt"]),
        cut=_share(row["cut"]),
        pierce=_share(row["pierce"]),
        movement=_share(row["movement"]),
        mail=Metal(row["mail"]),
        steps_per_health=int(row["steps_per_health"]) if row["steps_per_health"] else None,
        terrain_proof=bool(row["terrain_proof"]),
        fire=_share(row["fire"]),
        magic=_share(row["magic"]),
        about=row["about"],
    )
    for row in read_csv(__name__, "armour.csv")
}
SHIELDS = {
    row["name"]: Shield(
        name=row["name"],
        weight=Fraction(row["weight"]),
        blunt=_share(row["blunt"]),
        magic=_share(row["magic"]),
        block=_share(row["block"]),
        stamina=Fraction(row["stamina"]),
        about=row["about"],
    )
    for row in read_csv(__name__, "shields.csv")
}
WEAPONS = {
    row["name"]: Weapon(
        name=row["name"],
        family=Family(row["family"]),
        two_handed=row["hands"] == "2H",
        reach=Reach(row["reach"]),
        feet=Fraction(row["feet"] or 0),
        weight=Fraction(row["weight"]),
        balance=Fraction(row["balance"] or 0),
        stamina=Fraction(row["stamina"]),
        speed=None if row["speed"] == "?" else Fraction(row["speed"]),
        blunt=Force(row["blunt"]),
        cut=Force(row["cut"]),
        pierce=Force(row["pierce"]),
        pierces_mail={"yes": True, "no": False}.get(row["pierces_mail"]),
        parry=Fraction(row["parry"]),
    )
    for row in read_csv(__name__, "weapons.csv")
}

FIST = WEAPONS["Fist"]
PAVISE = SHIELDS["Pavise"]
PLANTED_PAVISE = SHIELDS["Planted Pavise"]
