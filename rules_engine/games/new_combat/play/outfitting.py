"""The forms that equip a fighter and choose their hands."""

from __future__ import annotations

from collections.abc import Callable

from rules_engine.games.new_combat.play import arena
from rules_engine.games.new_combat.rules.arena import Arena
from rules_engine.games.new_combat.rules.attacks import attack_cost, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.defences import DEFENCES, defence_cost, why_no_defence
from rules_engine.games.new_combat.rules.gear import FIST
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Hands, Loadout
from rules_engine.tools import Ask, Button, Tabs
from rules_engine.views import Card, Fold, Grid, Note, Part, Table, Value, View
from rules_engine.words import decimal


def hands_menu(loadout: Loadout, button: Callable[[Hands], Button]) -> Grid:
    """Each weapon in the first column, and with the shield, if there is one, in the second."""
    cells: list[Part] = []
    for alone, shielded in loadout.rows():
        cells.append(button(alone))
        if loadout.shield:
            cells.append(
                button(shielded) if shielded else Note(f"{alone.name} leaves no hand for a shield.")
            )
    return Grid(cells, columns=2 if loadout.shield else 1)


def _costs(loadout: Loadout, house: HouseNumbers) -> Table:
    stance = loadout.stance(loadout.opening)
    rows: list[list[Value]] = [
        [each.name, why_no_attack(stance, each, False) or attack_cost(stance, each, house) / 10]
        for each in attacks_of(stance.weapon)
    ]
    rows += [
        [each.name, why_no_defence(stance, each) or defence_cost(stance, each, house) / 10]
        for each in DEFENCES.values()
    ]
    return Table(
        f"With {loadout.opening.name.lower()}: {decimal(stance.weight)} lb in use",
        ["Action", "Stamina"],
        rows,
    )


def _builder(side: int, loadout: Loadout, house: HouseNumbers) -> View:
    def choice(hands: Hands) -> Button:
        chosen = hands == loadout.opening
        return Button(
            hands.name,
            arena.OpenWith(side=side, hands=hands),
            "Chosen" if chosen else "",
            tone="good" if chosen else "plain",
        )

    preset = {name: value for name, value in vars(loadout).items() if name != "last_hands"}
    legal = loadout.configurations()
    start: View = [
        hands_menu(loadout, choice),
        Note(
            f"If surprised, the first of these is used: {'; '.join(each.name for each in legal)}."
        ),
    ]
    if legal == [Hands(FIST.name)]:
        start = [
            Note(
                "There are only fists to fight with. Find a weapon and some armour, and equip "
                "them.",
                "warning",
            )
        ]
    costs = Fold("Stamina costs", [_costs(loadout, house)])
    return [
        Grid(
            [
                Card("Equipment", [Ask(arena.Equip(side=side), preset, "change")]),
                Card("Start of combat", [*start, costs]),
            ]
        )
    ]


def builders(state: Arena, house: HouseNumbers) -> Tabs:
    """A tab for each fighter."""
    first, second = (_builder(side, each, house) for side, each in enumerate(state.loadouts))
    return Tabs("Fighter", {"First fighter": first, "Second fighter": second})
