"""Lays out the printed sheets, filled in or blank."""

from collections.abc import Iterable

from rules_engine.games.homebrew_d20.play.explain import BENEFITS
from rules_engine.games.homebrew_d20.rules.acting import TARGETS
from rules_engine.games.homebrew_d20.rules.characters import (
    LEVELS,
    MAJOR,
    MOST_LUCK,
    STARTING_LUCK,
    BodyPart,
    Character,
    Form,
    Ideal,
)
from rules_engine.games.homebrew_d20.rules.party import Foe
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.tools import Box, Paper
from rules_engine.views import Body, Note, Region

_TITLE = "Homebrew d20"


def sheet(name: str, who: Character | None, rulings: D20Rulings) -> Paper:
    """A character's sheet. With nobody, it is blank."""
    levels = {part: who.level(part) for part in who.parts} if who else dict.fromkeys(BodyPart, 0)
    hits = who.shield_takes(rulings.shield_hits) if who else rulings.shield_hits
    regions = [_region(part, level, hits, is_blank=not who) for part, level in levels.items()]
    down = Note("Knocked out. An ally can wake them by healing the core.", "bad")
    targets = "\u2003".join(f"{label} {target}" for label, target in TARGETS.items())
    parts = [
        Box("Look", [who.look] if who and who.look else [], room=1 if who and who.look else 2),
        Box("Ideal", _options(Ideal, who.ideal if who else None), width=5),
        Box("Form", _options(Form, who.form if who else None), width=7),
        Box(
            "Luck",
            _ticks([""] * MOST_LUCK, who.luck if who else 0),
            width=5,
            hint=f"{who.luck}/{MOST_LUCK}" if who else f"starts at {STARTING_LUCK}",
        ),
        Box("Targets", targets, width=7, hint="meet or beat on a d20"),
        Box(
            "Damage",
            [Body(regions), down if who and who.knocked_out else None],
            hint="the core is safe until another part is disabled",
        ),
        Box("Notes", [], room=10),
    ]
    return Paper(name, parts, title=_TITLE)


def foe_sheet(name: str, foe: Foe) -> Paper:
    """A foe, with a box to cross off for each hit."""
    hits = _ticks([""] * foe.most, foe.most - foe.left)
    boxes = [Box("Hits left", f"{foe.left}/{foe.most}", width=3), Box("Hits taken", hits, width=9)]
    return Paper(name, boxes, title=_TITLE, is_short=True)


def _options(options: Iterable[Ideal | Form], chosen: Ideal | Form | None) -> list[str]:
    if chosen:
        return [f"{chosen.value}: {BENEFITS[chosen]}"]
    return [f"☐ {each.value}: {BENEFITS[each]}" for each in options]


def _ticks(labels: Iterable[str], crossed: int) -> str:
    boxes = (f"{'☒' if n < crossed else '☐'} {label}".strip() for n, label in enumerate(labels))
    return "\u2002".join(boxes)


def _region(part: BodyPart, level: int, shield_hits: int, *, is_blank: bool) -> Region:
    name, most, end = part.value.capitalize(), MAJOR, "disabled"
    if part is BodyPart.SHIELD:
        most, end = shield_hits, f"broken; {Form.BULKY.value} only" if is_blank else "broken"
    elif part is BodyPart.CORE:
        end = "knocked out"
    steps = [*LEVELS[1:most], f"{LEVELS[most]} ({end})"]
    return Region(name, MAJOR if level >= most else level, _ticks(steps, level))
