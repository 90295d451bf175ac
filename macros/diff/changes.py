"""What a comparison finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from macros.diff.contents import Spot
from macros.diff.figures import CHANCE, Figure

CAME, WENT, CHANGED = "came", "went", "changed"


class Name(NamedTuple):
    """What a figure or a row is called. One in prose has a sentence, and no row or column."""

    place: Spot
    caption: str = ""
    row: str = ""
    column: str = ""
    sentence: str = ""


class Move(NamedTuple):
    """A figure that is not what it was."""

    name: Name
    before: Figure
    after: Figure

    @property
    def by(self) -> float | None:
        """How far it went: in percentage points for a chance, and on average for dice."""
        if self.before.value is None or self.after.value is None:
            return None
        return round(self.after.value - self.before.value, 9)

    @property
    def margin(self) -> float:
        """How far it could go by the luck of a simulation."""
        return round(self.before.margin + self.after.margin, 9)

    @property
    def size(self) -> float:
        """What it is ranked by. Stats have no common unit, so theirs is a share of the larger."""
        larger = max(abs(self.before.value or 0), abs(self.after.value or 0))
        return abs(self.by or 0) / (100 if self.after.kind == CHANCE else larger or 1)


class Change(NamedTuple):
    """Something that came, went or changed. `what` is its kind, such as a row or a column."""

    how: str
    what: str
    name: Name
    before: str = ""
    after: str = ""


class AddressChange(NamedTuple):
    """An address that came or went, or that changed to a redirect."""

    how: str
    address: str
    leads_to: str = ""


@dataclass
class Changes:
    """All that differs.

    Attributes:
        within_margin: How many simulated figures are left out.
        is_new: Whether the revision has no book at all.
    """

    figures: list[Move] = field(default_factory=list)
    rows: list[Change] = field(default_factory=list)
    examples: list[Change] = field(default_factory=list)
    addresses: list[AddressChange] = field(default_factory=list)
    within_margin: int = 0
    is_new: bool = False

    def move(self, name: Name, before: Figure, after: Figure) -> None:
        """Take note of a figure, if it has really moved."""
        move = Move(name, before, after)
        if before == after:
            return
        if move.margin and abs(move.by or 0) <= move.margin:
            self.within_margin += 1
        else:
            self.figures.append(move)
