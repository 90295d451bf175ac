"""Colours, and the `Colour: item, item; Colour: item` form that pools and patterns share."""

import re
from collections.abc import Iterable, Iterator

from rules_engine import RulesError, quoted
from rules_engine.words import plain

ANY = "Any"
PHYSICAL = "Physical"
MAGICAL = "Magical"
MAX_LENGTH = 2_000

_INKS = {PHYSICAL: "red", "Mental": "blue", MAGICAL: "violet", "Diabolic": "black"}
_SPARE_INKS = ("green", "amber", "teal", "pink")
_ITEM = re.compile(r"(?:[^,;{]|\{[^}]*\}?)+")
_BARE_COLOUR = re.compile(
    r"(?:^|(?<=[,;])|(?<=[0-9+}])( ))( *[^\W\d]{2,}(?: [^\W\d]{2,})?) (?=[dD]?[0-9{])(?!\w* *:)"
)
_COLOUR = re.compile(r"[^\W\d_][\w '’-]{0,23}")


def read_colour(name: str) -> str:
    """Any word can be a colour, in any letter case."""
    name = " ".join(name.split())
    if not _COLOUR.fullmatch(name):
        raise RulesError(f"{quoted(name)} cannot be a colour. Use a short word, such as Physical.")
    return name.capitalize()


def coloured_items(text: str, example: str) -> Iterator[tuple[str, str, int]]:
    """Give each item with its colour and its place. Commas and semicolons both mean “and”."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise RulesError(f"Write text like “{example}”, of at most {MAX_LENGTH:,} characters.")
    colour = ""
    for found in _ITEM.finditer(_punctuated(plain(text))):
        name, colon, item = found[0].rpartition(":")
        place = found.end() - len(item.lstrip())
        if colon:
            colour = read_colour(name)
        elif not item.strip():
            continue
        if not colour:
            raise RulesError(f"Start with a colour and a colon, as in “{example}”.", position=place)
        yield colour, item.strip(), place


def _punctuated(text: str) -> str:
    """Spell out `Physical 5 Magical 2`. Each mark replaces a space, so places stay true."""
    return _BARE_COLOUR.sub(lambda found: f"{';' if found[1] else ''}{found[2]}:", text)


def likely_slip(text: str) -> str:
    """Any word is a colour, so warn of one that is nearly a usual one."""
    import difflib

    usual = [*_INKS, ANY]
    for word in map(str.capitalize, re.findall(r"[^\W\d]{3,}", text)):
        for meant in difflib.get_close_matches(word, usual, 1, 0.75) if word not in usual else ():
            return f"{quoted(word)} counts as a new colour. Did you mean {meant}?"
    return ""


def write_items(items: Iterable[tuple[str, object]]) -> str:
    """Write items under their colours, in the order given."""
    pieces, last = [], ""
    for colour, item in items:
        pieces.append(f", {item}" if colour == last else f"; {colour}: {item}")
        last = colour
    return "".join(pieces)[2:]


def ink_of(colour: str) -> str:
    """The ink of a colour's dice. A colour that is named after an ink gets that ink."""
    if colour.lower() in (*_INKS.values(), *_SPARE_INKS):
        return colour.lower()
    return _INKS.get(colour) or _SPARE_INKS[sum(map(ord, colour)) % len(_SPARE_INKS)]
