"""The saved state: the party's characters and their foes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules_engine import require
from rules_engine.games.homebrew_d20.rules.acting import Attempt, Deed
from rules_engine.games.homebrew_d20.rules.characters import BodyPart, Character
from rules_engine.rosters import (
    MAX_ROSTER,
    BaseParty,
    Member,
    check_roster,
    joined,
    updated,
    without,
)
from rules_engine.words import counted


@dataclass(frozen=True)
class Try:
    """An action and what hangs on it, kept after a failure so that luck can repeat it.

    It refers to characters and foes by their keys.
    """

    who: str
    deed: Deed
    attempt: Attempt
    patient: str = ""
    order: tuple[BodyPart, ...] = ()
    foe: str = ""


@dataclass(frozen=True)
class Foe(Member):
    """A foe, which is only the hits that it can still take."""

    left: int
    most: int

    def __post_init__(self) -> None:
        require(0 < self.left <= self.most, f"{self.name} has no hits left.")


@dataclass(frozen=True)
class Party(BaseParty[Character]):
    """The characters, the GM's foes, and each character's last failure while luck can mend it.

    `felled` names the foes who have fallen in this fight. The `hidden` take no part in it yet.
    """

    characters: tuple[Character, ...] = ()
    foes: tuple[Foe, ...] = ()
    failures: tuple[Try, ...] = ()
    felled: tuple[str, ...] = ()
    hidden: tuple[Foe, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_roster(self.foes, "foes")
        check_roster(self.hidden, "hidden foes")

    def alone(self, character: Character) -> Party:
        """One character and their reroll, which cannot reach a foe or an ally from there."""
        if not (failure := self.failure_of(character)):
            return Party((character,))
        patient = failure.patient if failure.patient == character.key else ""
        return Party((character,), failures=(replace(failure, patient=patient, foe=""),))

    def faced_by(self, foe: Foe) -> Party:
        """The party once a foe appears. The first begins a new fight."""
        party = self if self.foes else replace(self, felled=(), acted=())
        return replace(party, foes=joined(party.foes, foe))

    def without_foe(self, foe: Foe) -> Party:
        """The party once a foe has left the fight."""
        return replace(self, foes=without(self.foes, foe))

    def without_character(self, character: Character) -> Party:
        """The party once a character has left, with any reroll that was by them or for them."""
        kept = tuple(f for f in self.failures if character.key not in (f.who, f.patient))
        return replace(super().without_character(character), failures=kept)

    def with_hit_on(self, foe: Foe) -> tuple[Party, str]:
        """The party once a foe takes a hit, and what became of it. A foe with none left is gone."""
        if not (left := foe.left - 1):
            felled = (*self.felled, foe.name)[-MAX_ROSTER:]
            return replace(self.without_foe(foe), felled=felled), f"{foe.name} falls."
        foes = updated(self.foes, replace(foe, left=left))
        return replace(self, foes=foes), f"{foe.name} has {counted(left, 'hit')} left."

    @property
    def heroes_won(self) -> bool | None:
        """Whether the party is the side left standing, once only one is."""
        if self.foes:
            is_out = self.characters and all(each.knocked_out for each in self.characters)
            return False if is_out else None
        return True if self.felled else None

    @property
    def striking(self) -> Foe | None:
        """The foe whose turn it is, once every character has had theirs."""
        if any(each.key not in self.acted for each in self.characters if not each.knocked_out):
            return None
        return next((foe for foe in self.foes if foe.key not in self.acted), None)

    def failure_of(self, character: Character) -> Try | None:
        """The action that this character may still reroll."""
        return next((each for each in self.failures if each.who == character.key), None)

    def moved_on(self, character: Character) -> Party:
        """The party once a character's chance to reroll has passed."""
        return replace(self, failures=tuple(f for f in self.failures if f.who != character.key))
