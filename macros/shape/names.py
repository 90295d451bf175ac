"""Turns the names of files and folders into words, and sorts them as a reader would."""

import posixpath
import re
from collections.abc import Iterable
from typing import Any

from natsort import natsort_keygen

_NATURAL = natsort_keygen()
_FRONT_PAGES = ("index", "readme", "_index")
# What a name starts with so that it comes first in its folder.
_MARKS = re.compile(r"^[#!_+@~=*\s-]+(?=.*\w)")
_NUMBER = re.compile(r"^\d{1,3}[-_.](?=[^\W\d]\S*$)")
# A hyphen between digits is part of a date or a range.
_GAP = re.compile(r"_+|(?<!\d)-+|-+(?!\d)")
# In “Spells I” and “Appendix X”, that is a letter.
_NUMERAL = re.compile(
    r"^((?i:act|book|chapter|part|volume)[ _-])(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?![^\W_])"
)
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def stem_of(path: str) -> str:
    """A file's name, without its folder or its ending."""
    return posixpath.splitext(posixpath.basename(path))[0]


def is_front_page(path: str) -> bool:
    """Whether a file's name says only that it is the page of its folder."""
    return stem_of(path).lower() in _FRONT_PAGES


def has_place(name: str) -> bool:
    """Whether a name starts with a number or a mark, as “# Spellcasting” does, to be sorted by."""
    return name[:1].isdigit() or bool(_MARKS.match(name))


def numbered_folders(paths: Iterable[str]) -> set[str]:
    """The folders whose names for things start with a number only to sort them, as in `01-dice`."""
    steps = ((path.split("/"), at) for path in paths for at in range(path.count("/") + 1))
    return {
        "/".join(names[:at])
        for names, at in steps
        if names[at].startswith("0") and _NUMBER.match(names[at])
    }


def readable(name: str, *, is_numbered: bool = False) -> str:
    """A name as words. One that is written with spaces means its hyphens."""
    words = _MARKS.sub("", _NUMBER.sub("", name) if is_numbered else name)
    is_spaced = 2 * words.count(" ") >= len(_GAP.findall(words))
    words = (words if is_spaced else " ".join(_GAP.sub(" ", words).split())) or name
    return words[0].upper() + words[1:] if words.islower() else words


def in_order(name: str) -> tuple[Any, ...]:
    """A key that puts marked names first, 2 before 10, and “Part V” before “Part IX”."""
    spelt = _NUMERAL.sub(lambda at: f"{at[1]}{10 * len(at[2]) + _UNITS.index(at[3])}", name)
    return not _MARKS.match(name), _NATURAL(_GAP.sub(" ", spelt).casefold())
