"""The numbers and tables that New Combat's pages print, besides the armoury's."""

from functools import cache

from rules_engine import unknown
from rules_engine.games.new_combat.pages import armoury
from rules_engine.games.new_combat.pages.armoury import HOUSE
from rules_engine.games.new_combat.pages.simulation import Tally, simulate
from rules_engine.games.new_combat.pages.workbench import interval_text, win_rate
from rules_engine.games.new_combat.play import explain
from rules_engine.games.new_combat.rules import damage
from rules_engine.games.new_combat.rules import stance as perks
from rules_engine.games.new_combat.rules.attacks import ATTACKS
from rules_engine.games.new_combat.rules.defences import DEFENCES, Guard, defence_cost, guard_chance
from rules_engine.games.new_combat.rules.gear import ARMOURS, SHIELDS, WEAPONS
from rules_engine.games.new_combat.rules.stance import Stance, stamina_text
from rules_engine.games.new_combat.rulings import USUAL, CombatRulings
from rules_engine.tools import Percentage
from rules_engine.views import Cell, Table, Value, View
from rules_engine.words import decimal, percent

_DUELS = 200
_SEED = 1
# The prose gives two parry rates by class, which each weapon's own row overrides.
_AUTHORS = {
    "axe_parry": percent(0.5),
    "polearm_parry": percent(0.75),
    "two_handed": decimal(damage.TWO_HANDED_BONUS),
    "weapon_block": percent(damage.WEAPON_BLOCK_ABSORBS),
    "pounds": decimal(perks.POUNDS_PER_STAMINA),
    "wins": decimal(perks.WINS_TO_HARDEN),
    "low_health": percent(perks.LOW_HEALTH),
    "adrenaline": percent(perks.ADRENALINE),
    "invigorated": percent(perks.INVIGORATED),
}


def house(name: str) -> str:
    """A house number, for a sentence."""
    usual = CombatRulings()
    if name not in usual.inputs:
        raise unknown("house number", name, usual.inputs)
    written = percent if isinstance(usual.inputs[name], Percentage) else decimal
    return written(getattr(usual, name))


def points(name: str) -> str:
    """A house number that is added to a percentage, for a sentence."""
    amount = house(name).removesuffix("%")
    return "1 point" if amount == "1" else f"{amount} points"


def authors(name: str) -> str:
    """One of the author's numbers that is in no table."""
    if name not in _AUTHORS:
        raise unknown("number", name, _AUTHORS)
    return _AUTHORS[name]


def defence_menu() -> Table:
    """The ten options in their two columns, with what they cost a swordsman in a gambeson."""
    cells = [
        f"{each.name}: {stamina_text(defence_cost(USUAL, each, HOUSE))}"
        for each in DEFENCES.values()
    ]
    rows = [cells[i : i + 2] for i in range(0, len(cells), 2)]
    return Table(
        "The ten options, and their stamina with arming sword and gambeson",
        ["Without evading", "With evading"],
        rows,
    )


def guard_chances() -> Table:
    """How likely each guard is to stop an arming sword."""
    attacks = [
        ATTACKS[name] for name in ("Wrist swing", "Elbow swing", "Shoulder swing", "Arm thrust")
    ]
    guards = [
        (guard.value.capitalize().replace("Block", "Weapon block"), guard, USUAL) for guard in Guard
    ]
    guards += [
        (shield.name, Guard.BLOCK, USUAL._replace(shield=shield)) for shield in SHIELDS.values()
    ]
    rows: list[list[Value]] = [
        [name, *(guard_chance(guard, USUAL, attack, stance, HOUSE) for attack in attacks)]
        for name, guard, stance in guards
    ]
    return Table(
        "Stopping an arming sword, in a gambeson",
        ["Defence", "Wrist", "Elbow", "Shoulder", "Thrust"],
        rows,
    )


def replies() -> View:
    """Every attack against every defence, with arming swords and gambesons."""
    return list(explain.grid(USUAL, USUAL, False, HOUSE))


@cache
def _tally(first: Stance, second: Stance) -> Tally:
    return simulate((first, second), _DUELS, _SEED, HOUSE)


def _win_rates(caption: str, kind: str, stances: dict[str, Stance]) -> Table:
    tallies = {name: _tally(stance, USUAL) for name, stance in stances.items()}
    rows: list[list[Value]] = [
        [name, Cell(win_rate(t), t.wins, heat=t.wins / t.duels), interval_text(t)]
        for name, t in tallies.items()
    ]
    return Table(
        f"{caption} (simulated, {_DUELS} duels each)",
        [kind, "Wins", "95% interval"],
        rows,
        anchor=f"{kind.lower()}-duels",
    )


def armour_duels() -> Table:
    """Simulated win rates of some armours against a gambeson."""
    names = ("Rags", "Chainmail", "Full Plate")
    return _win_rates(
        "Against a gambeson",
        "Armour",
        {name: USUAL._replace(armour=ARMOURS[name]) for name in names},
    )


def shield_duels() -> Table:
    """Simulated win rates of each shield against none."""
    return _win_rates(
        "Against no shield",
        "Shield",
        {name: USUAL._replace(shield=shield) for name, shield in SHIELDS.items()},
    )


def mirror_duels() -> Table:
    """How long simulated duels between equals last, and what they come down to."""
    stances = {
        name: USUAL._replace(weapon=WEAPONS[name])
        for name in ("Halberd", "Spear", "Longsword", "Arming Sword", "Mace")
    }
    stances["Swords in full plate"] = USUAL._replace(armour=ARMOURS["Full Plate"])
    rows: list[list[Value]] = []
    for name, stance in stances.items():
        tally = _tally(stance, stance)
        favourites = (used[0].most_common(1)[0][0] for used in (tally.attacks, tally.defences))
        rounds = f"{decimal(tally.mean_rounds, 1)} ± {decimal(tally.rounds_margin, 1)}"
        rows.append([name, Cell(rounds, tally.mean_rounds), *favourites])
    return Table(
        f"Mirror duels (simulated, {_DUELS} each)",
        ["Both have", "Rounds", "Usual attack", "Usual defence"],
        rows,
        anchor="mirror-duels",
    )


FIGURES = (
    *(armoury.armours, armoury.special_properties, armoury.shields, armoury.descriptions),
    *(armoury.weapons, armoury.attacks, armoury.damage_by_armour, armoury.overpowering),
    *(house, points, authors, defence_menu, guard_chances, replies),
    *(armour_duels, shield_duels, mirror_duels, armoury.gear),
)
