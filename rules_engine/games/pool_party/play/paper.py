"""Lays out the printed sheets, filled in or blank."""

from rules_engine.games.pool_party.play import slots
from rules_engine.games.pool_party.rules.fighters import Abilities, Fighter
from rules_engine.games.pool_party.rules.patterns import write_pattern
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.tools import Box, Paper
from rules_engine.views import Grid, Note, Part, Slots

_TITLE = "Pool Party"


def sheet(name: str, fighter: Fighter, rulings: PoolRulings) -> Paper:
    """The dice and the patterns, with the wounds that are lost crossed off."""
    creature = fighter.creature
    whole = rulings.target(creature)
    thresholds: list[Part | str] = [
        *([slots.empty(whole.thresholds)] if whole.thresholds else []),
        "; or ".join(map(write_pattern, whole.thresholds)) or "None",
        *(
            f"At {each.wounds_left} left: {'; or '.join(each.thresholds) or 'none'}"
            for each in creature.phases
        ),
    ]
    tracks: list[Part] = [
        Slots([[slots.drawn(slot, lost=n in lost) for n, slot in enumerate(whole.wounds)]])
        for lost in fighter.lost
    ]
    group = "horde" if creature.horde else "group"
    standing = f"{group}, {len(fighter.standing)}/{len(tracks)} standing" if tracks[1:] else ""
    wounds: list[Part | str] = [Grid(tracks, compact=True), write_pattern(whole.wounds)]
    attack = fighter.attack or creature.attack
    parts = [
        *(_abilities(fighter.abilities) if fighter.abilities else ()),
        Box("Threshold", thresholds, width=6),
        Box("Wounds", wounds, width=6, hint=standing),
        Box("Attack", [attack], hint="each" if tracks[1:] else "") if attack else None,
        Box("Notes", [], room=12) if fighter.is_hero else None,
    ]
    return Paper(name, parts, title=_TITLE, is_short=not fighter.is_hero)


def blank() -> Paper:
    """A sheet for a hero of your own."""
    parts = [
        *_abilities(None),
        Note("Each ability is a number of dice."),
        Box("Threshold", [], width=6, room=3, hint="colours and numbers"),
        Box("Wounds", [], width=6, room=3, hint="colours and numbers"),
        Box("Notes", [], room=12),
    ]
    return Paper("", parts, title=_TITLE)


def _abilities(abilities: Abilities | None) -> list[Box]:
    return [
        Box(name.capitalize(), str(dice) if abilities else "", width=2)
        for name, dice in vars(abilities or Abilities()).items()
    ]
