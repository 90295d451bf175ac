"""What a fighter equips before a fight, and the ways that they can hold it."""

from dataclasses import dataclass
from fractions import Fraction

from rules_engine import require
from rules_engine.games.new_combat.rules.gear import (
    ARMOURS,
    FIST,
    PLANTED_PAVISE,
    SHIELDS,
    WEAPONS,
    Shield,
    Weapon,
)
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import WINS_TO_HARDEN, Perk, Stance

SIDEARMS = [weapon for weapon in WEAPONS.values() if not weapon.is_large and weapon is not FIST]
LARGE_WEAPONS = [weapon for weapon in WEAPONS.values() if weapon.is_large]
CARRIED_SHIELDS = [shield for shield in SHIELDS.values() if shield is not PLANTED_PAVISE]


@dataclass(frozen=True)
class Hands:
    """A hand configuration: a weapon, with the shield or without."""

    weapon: str
    with_shield: bool = False

    @property
    def name(self) -> str:
        """What the menu calls it."""
        alone = "Fists" if self.weapon == FIST.name else self.weapon
        return f"{self.weapon} and shield" if self.with_shield else alone


@dataclass(frozen=True)
class Loadout:
    """A fighter's five slots and perks, their run of wins, and the hands they last opened with."""

    merged_as = "place"

    name: str
    armour: str = "Gambeson"
    shield: str = ""
    first: str = "Arming Sword"
    second: str = ""
    large: str = ""
    perks: tuple[Perk, ...] = ()
    wins: int = 0
    last_hands: Hands | None = None

    def __post_init__(self) -> None:
        fits = (
            self.armour in ARMOURS
            and self.shield in ("", *(each.name for each in CARRIED_SHIELDS))
            and {self.first, self.second} <= {"", *(each.name for each in SIDEARMS)}
            and self.large in ("", *(each.name for each in LARGE_WEAPONS))
        )
        require(fits, "Some of this gear does not fit its slot.")

    @property
    def carried(self) -> list[Weapon | Shield]:
        """The weapons and the shield."""
        weapons = [WEAPONS[name] for name in (self.first, self.second, self.large) if name]
        return [*weapons, SHIELDS[self.shield]] if self.shield else [*weapons]

    @property
    def weight(self) -> Fraction:
        """The weight of everything that is equipped."""
        return ARMOURS[self.armour].weight + sum(item.weight for item in self.carried)

    def price(self, house: HouseNumbers) -> int:
        """The price of all that can be bought."""
        return (ARMOURS[self.armour].price or 0) + sum(map(house.price, self.carried))

    def rows(self) -> list[tuple[Hands, Hands | None]]:
        """The legal configurations, in two columns: each weapon alone, and with the shield."""
        names = dict.fromkeys(filter(None, (self.first, self.second, self.large))) or [FIST.name]
        return [
            (
                Hands(name),
                Hands(name, True) if self.shield and not WEAPONS[name].two_handed else None,
            )
            for name in names
        ]

    def configurations(self) -> list[Hands]:
        """The legal configurations in the order that a surprised fighter falls back on them."""
        return [hands for row in self.rows() for hands in reversed(row) if hands]

    @property
    def opening(self) -> Hands:
        """The configuration last used, if it is still legal."""
        legal = self.configurations()
        return self.last_hands if self.last_hands and self.last_hands in legal else legal[0]

    def stance(self, hands: Hands, *, planted: bool = False, disadvantage: int = 0) -> Stance:
        """The fighter holding their gear in one way."""
        shield = (
            (PLANTED_PAVISE if planted else SHIELDS[self.shield]) if hands.with_shield else None
        )
        hardened = self.wins >= WINS_TO_HARDEN
        return Stance(
            WEAPONS[hands.weapon],
            ARMOURS[self.armour],
            shield,
            frozenset(self.perks),
            hardened,
            disadvantage,
        )
