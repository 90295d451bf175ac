"""Reads the faces that a player typed, with any labels that group them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from rules_engine.words import plain

NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_WORDS = r"[^\W\d]{1,40}(?:[ '’-][^\W\d]{1,40}){0,6}"
_FACE_OR_LABEL = re.compile(
    # With a colon, a label may have digits, so long as they are not the faces of an earlier one.
    rf"^(?! *(?:{_WORDS} +)?[-+]?[0-9]+[ ,]+[^ :])[^:]{{0,200}}:|{_WORDS}(?: *:|(?= +[-+]?[0-9]))"
    r"|(?P<face>[^\s,]+)"
)
# Names stand in as numbers from here up, so that none is taken for a label.
_STAND_IN = 999_000_000


def read_faces(text: str, names: Collection[str] = ()) -> dict[str, list[str]]:
    """The faces under each label. `names` are those of faces that are not numbers."""
    stand_ins: dict[str, str] = {}

    def stand_in(name: re.Match[str]) -> str:
        stand_ins[number := str(_STAND_IN + len(stand_ins))] = name[0]
        return number

    # The roll log puts faces in brackets, with notes, and strikes some out.
    # A phone may follow a suit with the mark that makes it an emoji.
    text = re.sub(r"(?<=[0-9]) \([^()]*\)|[\[\]~]", " ", plain(text).replace("\ufe0f", ""))
    if names:
        text = re.sub(r" \([^()]*\)", " ", text)
        name = rf"(?<![^\s,;:])(?:{any_of(names)})(?![^\s,;])(?![^,;:]{{0,200}}:)"
        text = re.sub(name, stand_in, text, flags=re.IGNORECASE)
    groups: dict[str, list[str]] = {}
    for group in text.split(";"):
        label = ""
        for found in _FACE_OR_LABEL.finditer(group):
            if face := found["face"]:
                groups.setdefault(label, []).append(stand_ins.get(face, face))
            else:
                label = found[0].strip(": ").lower()
    return groups


def is_run(typed: str, faces: Sequence[int]) -> bool:
    """Whether this is several faces of a small die without spaces, as 531.

    Two digits that do not both fit the die are more likely one face of another.
    """
    if faces[-1] > 9 or not re.fullmatch("[0-9]{2,}", typed):
        return False
    return len(typed) > 2 or all(int(digit) in faces for digit in typed)


def any_of(names: Collection[str]) -> str:
    """A pattern for the longest of these names that fits."""
    return "|".join(map(re.escape, sorted(sorted(names), key=len, reverse=True)))
