"""Hit-location tables: the draft's, and any that a DM writes for another shape."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules_engine import RulesError, quoted, require
from rules_engine.dice.bands import Band, holes, read_bands
from rules_engine.rosters import check_roster

FACES = 20
HUMANOID = "1-4 legs: trip\n5-11 torso: stun\n12-17 arms: disarm\n18 neck: bleed\n19-20 head: daze"
# The draft pairs these effects with their locations. It names the others without a place.
AUTHORS_EFFECTS = {("legs", "trip"), ("head", "daze")}

_LINE = re.compile(r" *([\d +–-]+?(?:or \w+)?) *:? *([^\W\d][^:]*?) *(?:: *(.{0,60}?))? *")


class Location(NamedTuple):
    """A place that can be hit, its faces on the d20, and the effect that a hit there suggests."""

    name: str
    band: Band
    effect: str = ""

    @property
    def aimed(self) -> Band:
        """The faces when it is aimed at: twice as many, spreading both ways from its own."""
        width = self.band.high - self.band.low + 1
        low = max(1, min(self.band.low - max(1, width // 2), FACES + 1 - 2 * width))
        return Band(low, min(FACES, low + 2 * width - 1))


Shape = tuple[Location, ...]


@lru_cache(maxsize=64)
def read_shape(text: str) -> Shape:
    """Read lines such as `1-4 legs: trip`, which must cover the d20 once."""
    locations = []
    for line in filter(str.strip, re.split(r"[\n;]", text)):
        found = _LINE.fullmatch(line) if len(line) < 140 else None
        if not found:
            raise RulesError(f"{quoted(line)} is not a location. Write “1-4 legs: trip”.")
        low, high = read_bands(found[1])[0]
        open_ended = "+" in found[1] or "or" in found[1]
        band = Band(max(1, low), min(FACES, high))
        fits = band.low <= band.high and (open_ended or band == (low, high))
        require(fits, f"{quoted(found[1])} is not on a d{FACES}.")
        locations.append(Location(found[2].lower(), band, found[3] or ""))
    require(locations, "Give one location to a line, such as “1-4 legs: trip”.")
    check_roster(locations, "locations")
    faults = [
        message for _, message in holes([[each.band] for each in locations], range(1, FACES + 1))
    ]
    require(not faults, " ".join(faults))
    return tuple(locations)


def places_in(text: str) -> list[str]:
    """The names of a table's locations, from the highest faces down."""
    return [each.name for each in reversed(read_shape(text))]


def checked_shape(text: str) -> str:
    """Give back a table's text if it is sound."""
    read_shape(text)
    return text


def faces_of(band: Band) -> str:
    """A band as a table prints it."""
    return str(band.low) if band.low == band.high else f"{band.low}–{band.high}"
