"""The actions that set up a duel."""

from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from rules_engine import Dice, require
from rules_engine.games.new_combat.rules.arena import Arena
from rules_engine.games.new_combat.rules.duel import Duel, Start, first_turn, ready
from rules_engine.games.new_combat.rules.gear import ARMOURS, Shield, Weapon
from rules_engine.games.new_combat.rules.loadout import (
    CARRIED_SHIELDS,
    LARGE_WEAPONS,
    SIDEARMS,
    Hands,
    Loadout,
)
from rules_engine.games.new_combat.rules.stance import Perk
from rules_engine.games.new_combat.rulings import CombatRulings
from rules_engine.rosters import labelled
from rules_engine.tools import Action, Choice, Choices, Done, Name, Number, OptionalChoice, Toggle
from rules_engine.views import Cell, Facts, View
from rules_engine.words import decimal

Move = Action[Arena, CombatRulings]


class _Outfitting(Move):
    side = Number("Side", 0, 0, 1)

    @property
    def loadout(self) -> Loadout:
        return self.state.loadouts[self.side]

    def becomes(self, loadout: Loadout, says: str) -> Done[Arena]:
        fighting = self.state.duel and self.state.duel.winner is None
        require(
            not fighting,
            "Only gear that was equipped beforehand can be used. Finish the duel first.",
        )
        return Done(self.state.with_loadout(self.side, loadout), f"{loadout.name} {says}")


def _named(item: Weapon | Shield | None) -> str:
    return item.name if item else ""


class Equip(_Outfitting):
    """Fill the equipment slots and choose perks."""

    verb = "Equip"
    name = Name("Name", "Challenger")
    armour = Choice("Armour", ARMOURS.values(), "gambeson")
    first = OptionalChoice[Weapon]("Weapon one", SIDEARMS)
    second = OptionalChoice[Weapon]("Weapon two", SIDEARMS)
    large = OptionalChoice[Weapon]("Polearm or two-hander", LARGE_WEAPONS)
    shield = OptionalChoice[Shield]("Shield", CARRIED_SHIELDS)
    wins = Number("Wins in a row", 0, 0, 9_999, fold="Perks")
    perks = Choices("Earned", Perk, fold="Perks")

    def built(self) -> Loadout:
        """The loadout that the inputs describe."""
        slots = (_named(item) for item in (self.shield, self.first, self.second, self.large))
        shield, first, second, large = slots
        return Loadout(
            self.name,
            self.armour.name,
            shield,
            first,
            second,
            large,
            self.perks,
            self.wins,
            self.loadout.last_hands,
        )

    def odds(self) -> View:
        built = self.built()
        return [
            Facts(
                {
                    "Weight": f"{decimal(built.weight)} lb",
                    "Price": Cell(f"{built.price(self.rulings.house):,}", ours=True),
                }
            )
        ]

    def apply(self, dice: Dice) -> Done[Arena]:
        return self.becomes(self.built(), "is equipped.")


class OpenWith(_Outfitting):
    """Choose the hand configuration to start with. It stays the default from then on."""

    verb = "Open with this"
    hands: Choice[Hands] = Choice("Hands", lambda form: form.loadout.configurations())

    def apply(self, dice: Dice) -> Done[Arena]:
        return self.becomes(
            replace(self.loadout, last_hands=self.hands), f"will open with: {self.hands.name}."
        )


class Opponent(Enum):
    """Who runs the second fighter."""

    COMPUTER = "the computer"
    PLAYER = "a second player"


class _Surprised(NamedTuple):
    name: str
    side: int


def _surprises(state: Arena) -> list[_Surprised]:
    names = labelled(state.loadouts)
    return [_Surprised(f"{name} is", side) for side, name in enumerate(names)]


class Begin(Move):
    """Start a duel between the two loadouts."""

    verb = "Begin the duel"
    rolls = stops_early = True
    opponent = Choice("Opponent", Opponent)
    surprised = OptionalChoice[_Surprised](
        "Surprised", lambda form: _surprises(form.state), none="nobody"
    )
    tight = Toggle("A tight space", fold="Ground and wounds")
    hurt = Number("Your wounds", 0, 0, 499, fold="Ground and wounds")
    foe_hurt = Number("Their wounds", 0, 0, 499, fold="Ground and wounds")

    def faces_hint(self) -> str:
        return "Flip a coin: 1 if the first fighter starts, and 2 if the second does."

    def apply(self, dice: Dice) -> Done[Arena]:
        caught = self.surprised.side if self.surprised else None
        house = self.rulings.house
        start = Start(house.health, house.stamina, caught, (self.hurt, self.foe_hurt))
        fighters = tuple(
            ready(
                loadout,
                loadout.configurations()[0] if side == caught else loadout.opening,
                house,
                hurt=start.wounds[side],
                computer=side == 1 and self.opponent is Opponent.COMPUTER,
            )
            for side, loadout in enumerate(self.state.loadouts)
        )
        duel = Duel(fighters, first_turn(dice, caught), tight=self.tight, start=start)
        ground = " in a tight space" if self.tight else ""
        says = f"The duel begins{ground}. {duel.attacker.name} has the first turn."
        return Done(replace(self.state, duel=duel), says)


def rematch(state: Arena, duel: Duel, *, wounded: bool = False) -> Begin:
    """Another duel against the same opponent, on the same ground and with the same surprise."""
    opponent = Opponent.COMPUTER if duel.fighters[1].computer else Opponent.PLAYER
    terms: dict[str, object] = {"tight": True} if duel.tight else {}
    if duel.start and duel.start.surprised is not None:
        terms["surprised"] = _surprises(state)[duel.start.surprised]
    if duel.start and wounded:
        terms["hurt"], terms["foe_hurt"] = duel.start.wounds
    return Begin(opponent=opponent, **terms)


class Leave(Move):
    """Go back to the loadouts."""

    verb = "Back to the loadouts"

    def apply(self, dice: Dice) -> Done[Arena]:
        return Done(replace(self.state, duel=None), "The arena is clear.")
