"""Draws patterns as coloured slots, empty or with dice in them."""

from collections.abc import Iterable, Sequence

from rules_engine import views
from rules_engine.games.pool_party.rules.colours import ANY, ink_of
from rules_engine.games.pool_party.rules.matching import Resolution
from rules_engine.games.pool_party.rules.patterns import Pattern, Slot, write_pattern
from rules_engine.games.pool_party.rules.plans import Place
from rules_engine.games.pool_party.rules.pools import Pool, Rolled, kinds
from rules_engine.views import Cell, Face, Faces, Row, Slots


def drawn(slot: Slot, die: Rolled | None = None, *, lost: bool = False) -> views.Slot:
    """One slot. A wildcard has no ink."""
    ink = "" if slot.colour == ANY else ink_of(slot.colour)
    return views.Slot(f"{slot.need}+", str(slot), ink, die and _face(die), lost)


def empty(patterns: Iterable[Pattern], label: str = "") -> Slots:
    """Patterns of which any one will do."""
    return Slots([[drawn(slot) for slot in pattern] for pattern in patterns], label)


def in_words(patterns: Sequence[Pattern]) -> Cell:
    """Patterns as a stat block has them: drawn, and then written."""
    written = "\nor ".join(map(write_pattern, patterns))
    return Cell(written, part=empty(patterns)) if patterns else Cell("None")


def unrolled(pool: Pool) -> Slots:
    """A pool, with one slot for each kind of die."""
    counts = [(kind.colour, f"{count}{kind.die.name}") for kind, count in kinds(pool)]
    return Slots(
        [[views.Slot(dice, f"{colour} {dice}", ink_of(colour)) for colour, dice in counts]]
    )


def filled(resolution: Resolution, parts: tuple[str, str]) -> Row:
    """The thresholds and the wounds with their dice, and the dice that went nowhere."""
    targets, dice = resolution.attack.targets, resolution.dice
    landed = {place: dice[index] for place, index in resolution.filled.items()}
    paid = [drawn(place.slot, die) for place, die in landed.items() if not place.is_wound]
    # Of many foes, only those who are hit are drawn.
    shown = sorted({place.target for place in landed}) or [0]
    wounds = [
        drawn(slot, landed.get(Place(target, None, 0, number, slot)))
        for target in shown
        for number, slot in enumerate(targets[target].wounds)
    ]
    missed, tried = _nearly(resolution) if not resolution.met else ([], set())
    used = {*resolution.filled.values(), *tried}
    spare = [_face(die, dropped=True) for index, die in enumerate(dice) if index not in used]
    first, second = parts[0].capitalize(), f"{parts[1].capitalize()}s"
    return Row(
        [
            Slots([paid], first) if paid else None,
            Slots(missed, first) if missed else None,
            Slots([wounds], second) if wounds and resolution.met else None,
            Faces(spare, "Unused") if spare else None,
        ]
    )


def _nearly(resolution: Resolution) -> tuple[list[list[views.Slot]], set[int]]:
    """The thresholds of a miss, with dice in the one that came nearest, and those dice."""
    dice, patterns = resolution.dice, resolution.attack.targets[0].thresholds
    tries = []
    for pattern in patterns:
        taken: dict[int, int] = {}
        # The pickiest slot goes first, and takes the lowest die that will do.
        for number, slot in sorted(
            enumerate(pattern), key=lambda e: (e[1].colour == ANY, -e[1].need)
        ):
            fits = [
                n
                for n, d in enumerate(dice)
                if slot.takes(d.colour, d.face) and n not in taken.values()
            ]
            taken |= {number: min(fits, key=lambda n: dice[n].face)} if fits else {}
        tries.append(taken)
    best = max(tries, key=len, default={})
    rows = [
        [
            drawn(slot, dice[taken[n]] if taken is best and n in taken else None)
            for n, slot in enumerate(pattern)
        ]
        for pattern, taken in zip(patterns, tries, strict=True)
    ]
    return rows, set(best.values())


def _face(die: Rolled, *, dropped: bool = False) -> Face:
    return Face(die.face, die.die, dropped, ink=ink_of(die.colour))
