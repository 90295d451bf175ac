"""The author's tables as the pages print them. A cell that the author left open is marked."""

from dataclasses import replace
from fractions import Fraction

from rules_engine.games.new_combat.rules.attacks import (
    ATTACKS,
    RIPOSTE,
    Style,
    attacks_of,
    overpowers,
)
from rules_engine.games.new_combat.rules.damage import best_edge, hit_damage
from rules_engine.games.new_combat.rules.gear import ARMOURS, FIST, REACHES, SHIELDS, WEAPONS
from rules_engine.games.new_combat.rulings import USUAL, CombatRulings
from rules_engine.views import Cell, Facts, Table, Value
from rules_engine.words import counted, decimal, percent, sentence

HOUSE = CombatRulings().house
_NOT_APPLICABLE = Cell("n/a")


def _share(share: Fraction) -> Cell:
    return Cell(percent(share), float(share))


def ours(number: Fraction | int) -> Cell:
    """A house number."""
    return Cell(decimal(number), float(number), ours=True)


def armours() -> Table:
    """The nine armours."""
    rows: list[list[Value]] = [
        [
            a.name,
            _NOT_APPLICABLE if a.price is None else a.price,
            float(a.weight),
            *map(_share, (a.blunt, a.cut, a.pierce, a.movement)),
        ]
        for a in ARMOURS.values()
    ]
    heads = [
        "Armour",
        "Price",
        "Weight, lb",
        "Blunt resist",
        "Cut resist",
        "Pierce resist",
        "Move penalty",
    ]
    return Table("The armours", heads, rows, catalogue=True)


def special_properties() -> Table:
    """What the two enchanted armours do."""
    rows: list[list[Value]] = [
        [
            a.name,
            f"1 every {counted(a.steps_per_health, 'step')}".replace("1 step", "step"),
            "none" if a.terrain_proof else "full",
            _share(a.fire),
            _share(a.magic),
        ]
        for a in ARMOURS.values()
        if a.steps_per_health
    ]
    return Table(
        "Enchanted armour",
        ["Armour", "Heals", "Terrain damage", "Fire resist", "Magic resist"],
        rows,
    )


def shields() -> Table:
    """The five shields, with the pavise held and planted."""
    rows: list[list[Value]] = [
        [
            s.name,
            ours(HOUSE.price(s)),
            float(s.weight),
            *map(_share, (s.blunt, s.magic, s.block)),
            float(s.stamina),
        ]
        for s in SHIELDS.values()
    ]
    heads = [
        "Shield",
        "Price",
        "Weight, lb",
        "Blunt resist",
        "Magic resist",
        "Block chance",
        "Stamina",
    ]
    return Table("The shields", heads, rows, catalogue=True)


def descriptions(kind: str) -> Facts:
    """What each armour or each shield is."""
    about = (
        {a.name: a.about for a in ARMOURS.values()}
        if kind == "armour"
        else {s.name: s.about for s in SHIELDS.values()}
    )
    return Facts({name: text or "Not described" for name, text in about.items()}, listed=True)


def weapons() -> Table:
    """The eleven weapons."""
    rows: list[list[Value]] = [
        [
            w.name,
            *(Cell(word or "0", float(HOUSE.damage(word))) for word in (w.blunt, w.cut, w.pierce)),
            float(w.stamina),
            float(w.parry),
            Cell(
                f"{w.reach} ({decimal(w.feet)}′)" if w.feet else w.reach,
                10 * REACHES.index(w.reach) + float(w.feet),
            ),
            "2H" if w.two_handed else "1H",
            "–" if w is FIST else Cell(w.family, ours=True),
            {True: "yes", False: "no", None: "n/a"}[w.pierces_mail],
            float(w.speed) if w.speed else ours(HOUSE.speed(w)),
            float(w.weight),
            float(w.balance) or _NOT_APPLICABLE,
            _NOT_APPLICABLE if w is FIST else ours(HOUSE.price(w)),
        ]
        for w in WEAPONS.values()
    ]
    heads = [
        *("Weapon", "Blunt", "Cut", "Pierce", "Stamina", "Parry", "Reach", "Type", "Class"),
        *("Pierces mail", "Speed", "Weight, lb", "Centre of mass", "Price"),
    ]
    return Table("The weapons", heads, rows, catalogue=True)


def gear() -> list[Table]:
    """The weapons, armours and shields again, but with no entries of their own to search for."""
    return [replace(each, catalogue=False) for each in (weapons(), armours(), shields())]


def attacks() -> Table:
    """The ten attacks."""
    costs = {0: "0", 1: "weapon", 2: "weapon × 2"}
    special = {Style.THRUST: "lesser of evade and weapon", Style.PUNCH: decimal(FIST.stamina)}
    rows: list[list[Value]] = [
        [
            a.name,
            special[a.style] if a.cost and a.style in special else costs[int(a.cost)],
            a.speed,
            Cell(f"×{decimal(a.damage)}", float(a.damage)),
            a.penalty,
        ]
        for a in ATTACKS.values()
    ]
    return Table(
        "The ten attacks",
        ["Attack", "Stamina", "Speed", "Damage", "Disadvantage"],
        rows,
        catalogue=True,
    )


def damage_by_armour() -> Table:
    """Each weapon's best blow at full nominal strength, against each armour."""
    rows: list[list[Value]] = []
    for weapon in WEAPONS.values():
        stance, cells = USUAL._replace(weapon=weapon), list[Value]()
        for armour in ARMOURS.values():
            dealt = hit_damage(stance, RIPOSTE, armour, HOUSE)
            verb = best_edge(stance, RIPOSTE, armour, HOUSE).verb
            cells.append(Cell(f"{dealt} {verb[0].replace('j', 's')}", dealt, heat=dealt / 11))
        rows.append([weapon.name, *cells])
    return Table(
        "Damage by weapon against armour",
        ["Weapon", *(name.removesuffix(" Armor") for name in ARMOURS)],
        rows,
    )


def overpowering() -> Facts:
    """The swings that no parry can stop."""
    found = {
        w.name: ", ".join(a.name.lower() for a in attacks_of(w) if overpowers(w, a, HOUSE))
        for w in WEAPONS.values()
    }
    return Facts({name: sentence(swings) for name, swings in found.items() if swings}, listed=True)
