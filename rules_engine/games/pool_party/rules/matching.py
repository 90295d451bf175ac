"""Finds the best use of rolled dice.

The sets of slots that some dice can fill form a matroid, so taking wounds one at a time, each
if it still fits, deals as many as any assignment could.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules_engine import RulesError
from rules_engine.games.pool_party.rules.colours import ANY
from rules_engine.games.pool_party.rules.patterns import Pattern, Slot, write_pattern
from rules_engine.games.pool_party.rules.plans import Attack, Place, Plan, plans_for
from rules_engine.games.pool_party.rules.pools import Rolled
from rules_engine.words import listed


@dataclass(frozen=True)
class Resolution:
    """The best use of a rolled pool.

    Attributes:
        dice: The dice, each with its `colour` and `face`.
        filled: For each slot that was filled, the index of its die.
        met: Whether a threshold was met, or none was needed.
        attack: The targets and the rules that applied.
    """

    dice: tuple[Rolled, ...]
    filled: Mapping[Place, int]
    met: bool
    attack: Attack

    @property
    def wounds(self) -> int:
        """How many wounds were dealt."""
        return sum(place.is_wound for place in self.filled)

    @property
    def explanation(self) -> str:
        """Which die filled which slot, or what the roll lacked."""
        if not self.met:
            return " ".join(self.shortfalls())
        uses = (
            f"{self.dice[die]} fills the {'wound' if place.is_wound else 'threshold'} {place.slot}."
            for place, die in self.filled.items()
        )
        return " ".join([*uses, self.next_wound()]).strip()

    def wounds_on(self, target: int) -> set[int]:
        """The numbers of the wounds that one target loses."""
        return {place.number for place in self.filled if place.is_wound and place.target == target}

    def felled(self) -> int:
        """How many targets lose their last wound."""
        dealt = Counter(place.target for place in self.filled if place.is_wound)
        return sum(count == len(self.attack.targets[i].wounds) for i, count in dealt.items())

    def shortfalls(self) -> list[str]:
        """For each threshold, the slots that no die could fill."""
        thresholds = (pattern for target in self.attack.targets for pattern in target.thresholds)
        return [
            f"“{write_pattern(pattern)}” lacks {listed(missing)}."
            for pattern in dict.fromkeys(thresholds)
            if (missing := lacking(pattern, self.dice))
        ]

    def next_wound(self) -> str:
        """What one more wound on a single target would have taken."""
        target = self.attack.targets[0]
        left = [slot for i, slot in enumerate(target.wounds) if i not in self.wounds_on(0)]
        if not left or len(self.attack.targets) > 1:
            return ""
        slot = left[0] if self.attack.ordered else min(left, key=lambda slot: slot.need)
        again = (
            "the threshold again and "
            if self.attack.horde and target.thresholds and self.wounds
            else ""
        )
        return f"The dice left over cannot supply {again}{slot} for a wound."


def fill(slots: Sequence[Slot], dice: Sequence[Rolled]) -> list[int] | None:
    """Give a die to every slot: coloured slots first, each taking the lowest die that fits."""
    free = sorted(range(len(dice)), key=lambda index: dice[index].face)
    chosen = [0] * len(slots)
    for number in sorted(range(len(slots)), key=lambda n: (slots[n].colour == ANY, -slots[n].need)):
        colour, need = slots[number]
        for index in free:
            if dice[index].face >= need and colour in (ANY, dice[index].colour):
                free.remove(index)
                chosen[number] = index
                break
        else:
            return None
    return chosen


def lacking(pattern: Pattern, dice: Sequence[Rolled]) -> list[Slot]:
    """The fewest slots that must be left out for the dice to fill the rest."""
    kept: list[Slot] = []
    missing: list[Slot] = []
    for slot in sorted(pattern, key=lambda slot: (slot.colour == ANY, slot.need)):
        (missing if fill([*kept, slot], dice) is None else kept).append(slot)
    return missing


def best_match(
    dice: tuple[Rolled, ...], attack: Attack, pins: Mapping[int, Place | None] | None = None
) -> Resolution:
    """Deal the most wounds; then fell the most foes; then remove the hardest wounds.

    `pins` holds the dice that the roller has placed by hand, or set aside with None.
    """
    outcomes = [
        Resolution(dice, filled, True, attack)
        for plan in plans_for(attack, len(dice))
        if (filled := _carry_out(plan, dice, attack, pins or {})) is not None
    ]
    if not outcomes and any((pins or {}).values()):
        raise RulesError("With that die there, the other dice cannot meet the threshold.")
    return max(outcomes, key=_merit, default=Resolution(dice, {}, False, attack))


def _merit(resolution: Resolution) -> tuple[int, ...]:
    wounds = [place.slot for place in resolution.filled if place.is_wound]
    hardness = sum(2 * slot.need + (slot.colour != ANY) for slot in wounds)
    return len(wounds), resolution.felled(), hardness, -len(resolution.filled)


def _carry_out(
    plan: Plan, dice: Sequence[Rolled], attack: Attack, pins: Mapping[int, Place | None]
) -> dict[Place, int] | None:
    pinned = {place: die for die, place in pins.items() if place}
    room = plan.most - sum(place in pinned for place in plan.optional)
    if room < 0 or not pinned.keys() <= {*plan.required, *plan.optional}:
        return None
    free = [index for index in range(len(dice)) if index not in pins]
    loose = [dice[index] for index in free]
    places = [place for place in plan.required if place not in pinned]
    chosen = fill([place.slot for place in places], loose)
    if chosen is None:
        return None
    out_of_reach: set[Slot] = set()
    for place in _by_preference(plan.optional, attack):
        if room and place not in pinned and place.slot not in out_of_reach:
            if (more := fill([each.slot for each in (*places, place)], loose)) is None:
                out_of_reach.add(place.slot)
            else:
                places, chosen, room = [*places, place], more, room - 1
    filled = pinned | {place: free[index] for place, index in zip(places, chosen, strict=True)}
    return {place: filled[place] for place in (*plan.required, *plan.optional) if place in filled}


def _by_preference(wounds: Iterable[Place], attack: Attack) -> list[Place]:
    """Foes that are closest to falling come first, and each one's hardest wounds first."""
    return sorted(
        wounds,
        key=lambda place: (
            len(attack.targets[place.target].wounds),
            place.target,
            -place.slot.need,
            place.slot.colour == ANY,
        ),
    )
