"""Lays out the printed sheets, filled in or blank."""

from rules_engine.games.alpha.play import sheets
from rules_engine.games.alpha.rules.attack import DAMAGE_DIE
from rules_engine.games.alpha.rules.attributes import STARTING_SPREAD, Attribute
from rules_engine.games.alpha.rules.bodies import AUTHORS_EFFECTS, HUMANOID, faces_of, read_shape
from rules_engine.games.alpha.rules.characters import BASE_HIT_POINTS, MOST_TRAITS, Character
from rules_engine.tools import Box, Paper
from rules_engine.views import Cell, Note, Table, Value
from rules_engine.words import listed, signed

_TITLE = "Alpha 2.0"
# For each list: its usual lines, how many it always leaves empty, and its small print.
_LINES = {
    "Traits": (MOST_TRAITS, 0, "each gives advantage where it fits"),
    "Skills": (4, 1, ""),
    "Spells": (4, 1, ""),
}


def sheet(name: str, who: Character) -> Paper:
    """All that is on a sheet. A character's leaves room for what they have yet to gain."""
    written, scores = sheets.written(who), sheets.scores(who)
    hit_points = f"{who.hit_points}/{who.most_hit_points}"
    if who.is_foe:
        boxes = [
            *(Box(label, score, width=2) for label, score in scores.items()),
            Box("Hit points", hit_points, width=3),
            Box("Weapon", written["Weapon"][0], width=5),
            _hit_table(who.body, who.armour),
            Box("Injuries and effects", [*who.injuries, *who.effects], width=5, room=2),
            *(Box(label, written[label]) for label in _LINES if written[label]),
        ]
        return Paper(name, boxes, title=_TITLE, is_short=True)
    is_lowered = any(who.modifier(each) != who.scores[each.place] for each in Attribute)
    parts = [
        *(Box(label, score, width=2) for label, score in scores.items()),
        Note("In brackets: the score before magic's drain and armour.") if is_lowered else None,
        _hit_points(hit_points),
        Box("Weapon", written["Weapon"][0], width=8),
        _hit_table(who.body, who.armour),
        Box("Injuries", who.injuries, width=5, room=max(1, 6 - len(who.injuries))),
        Box("Effects", written["Effects"]),
        *(_entries(label, written[label]) for label in _LINES),
    ]
    return Paper(name, parts, title=_TITLE)


def blank() -> Paper:
    """A sheet for a new character."""
    weapons = [f"☐ {weapon.value} (d{die})" for weapon, die in DAMAGE_DIE.items()]
    parts = [
        *(Box(each.value, width=2) for each in Attribute),
        Note(f"Give out {listed(map(signed, STARTING_SPREAD))}."),
        _hit_points("/"),
        Box("Weapon", ["\u2003".join(weapons[:2]), "\u2003".join(weapons[2:])], width=8),
        _hit_table(HUMANOID, ()),
        Box("Injuries", [], width=5, room=6),
        Box("Effects", [], room=1),
        *(_entries(label, []) for label in _LINES),
    ]
    return Paper("", parts, title=_TITLE)


def _hit_points(value: str) -> Box:
    return Box("Hit points", value, width=4, hint=f"{BASE_HIT_POINTS} + {Attribute.STA.value}")


def _entries(label: str, lines: list[str]) -> Box:
    most, spare, hint = _LINES[label]
    return Box(label, lines, room=max(most - len(lines), spare), hint=hint)


def _hit_table(body: str, armour: tuple[str, ...]) -> Box:
    rows: list[list[Value]] = [
        [
            faces_of(band),
            name,
            Cell(effect, ours=body == HUMANOID and (name, effect) not in AUTHORS_EFFECTS),
            "☒" if name in armour else "☐",
        ]
        for name, band, effect in read_shape(body)
    ]
    return Box("Hit table", [Table("", ["d20", "Location", "Effect", "Armour"], rows)], width=7)
