"""Lays out the printed sheets, filled in or blank."""

from rules_engine.games.new_combat.rules.attacks import attack_cost, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.defences import DEFENCES, defence_cost, why_no_defence
from rules_engine.games.new_combat.rules.duel import Fighter, ready
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Loadout
from rules_engine.games.new_combat.rules.stance import WINS_TO_HARDEN, Perk, Stance, stamina_text
from rules_engine.tools import Box, Paper
from rules_engine.views import Grid, Note, Table, Value
from rules_engine.words import decimal

_TITLE = "New Combat"
_SLOTS = {
    "first": "Weapon one",
    "second": "Weapon two",
    "large": "Polearm or two-hander",
    "shield": "Shield",
    "armour": "Armour",
}


def before(name: str, loadout: Loadout, house: HouseNumbers) -> Paper:
    """A fighter who is ready for a duel."""
    return during(name, ready(loadout, loadout.opening, house), [], house)


def during(name: str, fighter: Fighter, states: list[str], house: HouseNumbers) -> Paper:
    """A fighter as they stand, with what each move costs them in the hands that they have."""
    loadout, stance = fighter.loadout, fighter.stance
    parts = [
        Box("Health", f"{fighter.health}/{house.health}", width=3),
        Box("Stamina", f"{stamina_text(fighter.stamina)}/{house.stamina}", width=3),
        Box("In hand", fighter.hands.name, width=6, hint=f"{decimal(stance.weight)} lb in use"),
        *_gear(loadout),
        Box("Perks", [perk.value for perk in loadout.perks], width=6, room=1),
        Box("Conditions", states, width=6, room=1),
        *_moves(stance, house),
        Box("Notes", [], room=6),
    ]
    return Paper(name, parts, title=_TITLE)


def blank(house: HouseNumbers) -> Paper:
    """A sheet for a new fighter."""
    parts = [
        Box("Health", f"/{house.health}", width=3),
        Box("Stamina", f"/{house.stamina}", width=3),
        Box("In hand", width=6, hint="and the weight in use"),
        *_gear(None),
        Box("Perks", [Grid([Note(f"☐ {perk.value}") for perk in Perk], columns=3)]),
        Box("Conditions", [], room=1),
        Box("Attacks", [], width=6, room=10, hint="stamina, speed, damage, disadvantage"),
        Box("Defences", [], width=6, room=10, hint="stamina"),
    ]
    return Paper("", parts, title=_TITLE)


def _gear(loadout: Loadout | None) -> list[Box]:
    wins, hardens = str(loadout.wins) if loadout else "", f"battle hardened at {WINS_TO_HARDEN}"
    return [
        *(Box(label, getattr(loadout, slot, ""), width=4) for slot, label in _SLOTS.items()),
        Box("Wins in a row", wins, width=4, hint=hardens),
    ]


def _moves(stance: Stance, house: HouseNumbers) -> list[Box]:
    attacks: list[list[Value]] = [
        [
            each.name,
            stamina_text(attack_cost(stance, each, house)),
            each.speed,
            f"×{decimal(each.multiplier(house))}",
            each.penalty,
        ]
        for each in attacks_of(stance.weapon)
        if not why_no_attack(stance, each, False)
    ]
    # Disadvantage passes, and the paper stays.
    steady = stance._replace(disadvantage=0)
    defences: list[list[Value]] = [
        [each.name, stamina_text(defence_cost(steady, each, house))]
        for each in DEFENCES.values()
        if not why_no_defence(steady, each)
    ]
    heads = ["Attack", "Stamina", "Speed", "Damage", "Disadvantage"]
    return [
        Box("Attacks", [Table("", heads, attacks)], width=7),
        Box("Defences", [Table("", ["Defence", "Stamina"], defences)], width=5),
    ]
