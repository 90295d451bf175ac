"""The saved state: two loadouts, and the duel between them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules_engine import require
from rules_engine.games.new_combat.rules.duel import Duel
from rules_engine.games.new_combat.rules.loadout import Loadout
from rules_engine.rosters import check_roster


@dataclass(frozen=True)
class Arena:
    """Two loadouts, and a duel if one has begun."""

    loadouts: tuple[Loadout, ...] = (
        Loadout("Challenger", shield="Buckler"),
        Loadout("Champion", first="Handaxe", second="Mace", large="Spear"),
    )
    duel: Duel | None = None

    def __post_init__(self) -> None:
        require(len(self.loadouts) == 2, "There are two loadouts.")
        # Each is known by its side, so the two can share a name.
        for loadout in self.loadouts:
            check_roster([loadout], "loadouts")
        if self.duel:
            self.duel.check()

    def with_loadout(self, side: int, loadout: Loadout) -> Arena:
        """The arena with one loadout changed."""
        return replace(
            self,
            loadouts=tuple(loadout if i == side else old for i, old in enumerate(self.loadouts)),
        )

    def after(self, duel: Duel) -> Arena:
        """The arena after a turn. A win lengthens the winner's run, and ends the loser's."""
        loadouts = self.loadouts
        if duel.winner is not None:
            loadouts = tuple(
                replace(each, wins=each.wins + 1 if side == duel.winner else 0)
                for side, each in enumerate(loadouts)
            )
        return Arena(loadouts, duel)
