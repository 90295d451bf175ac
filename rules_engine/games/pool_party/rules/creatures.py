"""Creatures: the bestiary's, and any that an author or a player writes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from rules_engine import RulesError, quoted, require, unknown
from rules_engine.data import read_toml
from rules_engine.games.pool_party.rules.patterns import (
    Pattern,
    Target,
    read_pattern,
    read_target,
    split_thresholds,
    write_pattern,
)
from rules_engine.games.pool_party.rules.pools import read_pool
from rules_engine.words import slug


@dataclass(frozen=True)
class Phase:
    """The thresholds that a boss takes on once it is down to so many wounds."""

    wounds_left: int
    thresholds: tuple[str, ...]


@dataclass(frozen=True)
class Creature:
    """A stat block. `ours` marks one that the game's author did not write."""

    name: str
    wounds: str
    thresholds: tuple[str, ...] = ()
    phases: tuple[Phase, ...] = ()
    horde: bool = False
    attack: str = ""
    ours: bool = False

    def __post_init__(self) -> None:
        require(read_target(self.thresholds, self.wounds).wounds, "A creature needs a wound.")
        for phase in self.phases:
            read_target(phase.thresholds, "")
        if self.attack:
            read_pool(self.attack)

    @property
    def track(self) -> Pattern:
        """All of its wounds."""
        return read_pattern(self.wounds)

    def thresholds_at(self, wounds_left: int) -> tuple[str, ...]:
        """The thresholds in force when it has so many wounds left."""
        reached = [phase for phase in self.phases if wounds_left <= phase.wounds_left]
        return min(reached, key=lambda p: p.wounds_left).thresholds if reached else self.thresholds

    def target(self, left: Pattern | None = None) -> Target:
        """What a pool faces when it has these wounds left."""
        wounds = self.track if left is None else left
        return read_target(self.thresholds_at(len(wounds)), "")._replace(wounds=wounds)


def read_wounds(text: str) -> str:
    """Check a creature's wounds, and write them in the usual way."""
    pattern = read_pattern(text)
    require(pattern, "Type the wounds, such as “Any: 4, 4”.")
    return write_pattern(pattern)


def read_phases(text: str) -> tuple[Phase, ...]:
    """Read a boss's phases, one to a line: `2 left: Magical: 5; Any: 4`."""
    phases = []
    for line in filter(str.strip, text.splitlines()):
        found = re.fullmatch(r" *([0-9]{1,3}) *(?:wounds? *)?left *:(.*)", line)
        if not found:
            raise RulesError(f"{quoted(line)} is not a phase. Write “2 left: Magical: 5”.")
        phases.append(Phase(int(found[1]), split_thresholds(found[2])))
    return tuple(phases)


def write_phases(phases: tuple[Phase, ...]) -> str:
    """Write phases as `read_phases` reads them."""
    return "\n".join(f"{p.wounds_left} left: {' or '.join(p.thresholds) or 'none'}" for p in phases)


def read_creature(data: Mapping[str, Any]) -> Creature:
    """Make a creature from an entry in a data file, where every value may be text."""
    known = [field.name for field in fields(Creature)]
    entry = {str(key).strip().lower(): value for key, value in data.items()}
    for key in sorted(entry.keys() - {*known, "note"}):
        raise unknown("entry", key, [*known, "note"])
    require(entry.get("name") and entry.get("wounds"), "A creature needs a name and wounds.")
    return Creature(
        name=str(entry["name"]),
        wounds=read_wounds(str(entry["wounds"])),
        thresholds=split_thresholds(_joined(entry.get("thresholds"), " or ")),
        phases=read_phases(_joined(entry.get("phases"), "\n")),
        horde=_flag(entry, "horde"),
        attack=str(entry.get("attack") or ""),
        ours=_flag(entry, "ours"),
    )


def _joined(value: object, separator: str) -> str:
    items = value if isinstance(value, list) else [value or ""]
    for item in items:
        require(isinstance(item, str), f"Put the pattern {quoted(item)} in quotation marks.")
    return separator.join(map(str, items))


def _flag(entry: Mapping[str, Any], key: str) -> bool:
    text = str(entry.get(key) or "no").lower()
    require(text in ("yes", "true", "no", "false"), f"{quoted(key)} is yes or no.")
    return text in ("yes", "true")


BESTIARY = tuple(map(read_creature, read_toml(__name__, "bestiary.toml")["creature"]))


def creature_named(name: str) -> Creature:
    """Find a creature in the bestiary, in any letter case."""
    for creature in BESTIARY:
        if slug(creature.name) == slug(name):
            return creature
    raise unknown("creature", name, (slug(creature.name) for creature in BESTIARY))
