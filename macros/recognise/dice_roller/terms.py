"""Writes one of Dice Roller's dice terms, with its modifiers, in our notation."""

import re
from collections.abc import Sequence

from rules_engine import RulesError, quoted, require
from rules_engine.dice.notation.syntax import COMPARISONS

_CONDITION = re.compile(r"(=!|<=|>=|[=<>])([0-9]{1,9})")
_CONDITIONS = r"(?:(?:=!|<=|>=|[=<>])[0-9]{1,9})*"
_KINDS = r"k[hl]?|d[hl]?|!!?|r|u|s[ad]?"
_MODIFIER = re.compile(rf" *({_KINDS})(i|[0-9]{{0,9}}) *({_CONDITIONS})")
TERM = re.compile(
    r"(?P<count>[0-9]{0,9})(?P<letter>[dD])"
    r"(?P<sides>[0-9]{1,6}%?|%|F|\[[0-9]{1,6}(?:(?: *, *[0-9]{1,6})+| *- *[0-9]{1,4})\]|\b)"
    rf"(?: *(?=[=<>]))?(?P<counts>{_CONDITIONS})"
    rf"(?P<modifiers>(?: *(?:{_KINDS})(?:i|[0-9]{{0,9}})(?: *(?=[=<>]))?{_CONDITIONS}){{0,8}})"
    r"(?!\w)"
)
# To us these are dice for the tens and the units.
_BY_DIGITS = ("66", "666")
_MOST_REPEATS = 20
_MOST_FACES = 100


def term_notation(found: re.Match[str]) -> str:
    """The term that `TERM` has found. A `RulesError` says why our notation has no way to say it."""
    sides, count = found["sides"], int(found["count"] or 1) or 1
    is_plain = not (found["counts"] or found["modifiers"])
    if sides.endswith("%") and sides != "%":
        require(is_plain, "Dice that are read as digits take no modifiers.")
        return _as_digits(count, sides[:-1])
    faces = _faces(sides)
    if isinstance(faces, range) and faces[0] != 1 and sides != "F" and is_plain:
        return f"({count}d{_sides_of(range(1, len(faces) + 1))}{count * (faces[0] - 1):+})"
    dice = f"{count if found['count'] else ''}{found['letter']}"
    dice += sides if sides in ("%", "F") else _sides_of(faces)
    return dice if is_plain else dice + _modifiers(found, count, faces)


def _faces(sides: str) -> Sequence[int]:
    numbers = [int(each) for each in re.findall("[0-9]+", sides)] or [100]
    if "," in sides:
        return numbers
    low, high = (-1, 1) if sides == "F" else [1, *numbers][-2:]
    require(low <= high, "Its dice have no faces.")
    return range(low, high + 1)


def _sides_of(faces: Sequence[int]) -> str:
    if isinstance(faces, range) and faces[0] == 1:
        return f"({len(faces)})" if str(len(faces)) in _BY_DIGITS else str(len(faces))
    require(len(faces) <= _MOST_FACES, f"Such a die may have at most {_MOST_FACES} faces.")
    return f"{{{','.join(map(str, faces))}}}"


def _as_digits(count: int, digits: str) -> str:
    """`1d46%` is a d4 for the tens and a d6 for the units."""
    require("0" not in digits, "A die for a digit has from 1 to 9 sides.")
    if digits in _BY_DIGITS:
        return f"{count}d{digits}"
    places = [f"{count}d{sides}*{10**place}" for place, sides in enumerate(reversed(digits))]
    return f"({'+'.join(reversed(places)).removesuffix('*1')})"


def _modifiers(found: re.Match[str], count: int, faces: Sequence[int]) -> str:
    """The plugin keeps only the last modifier of each kind. It keeps dice after all the rest."""
    changes: dict[str, tuple[str, str]] = {}
    keeps: dict[str, str] = {}
    order = ""
    for kind, number, conditions in _MODIFIER.findall(found["modifiers"]):
        if kind in ("r", "!", "!!"):
            changes[kind] = number, conditions
            continue
        require(not conditions, f"The plugin ignores {quoted(conditions)} after {quoted(kind)}.")
        require(number != "i", f"{quoted(kind)} needs a number.")
        some = int(number or 1)
        if kind == "u":
            changes[kind] = "", ""
        elif kind[0] == "s":
            order = kind
        else:
            kept = some if kind[0] == "k" else count - some
            require(kept > 0, "It keeps no dice.")
            keep = "kl" if kind in ("kl", "dh") else "kh"
            # What the plugin drops is counted before any dice explode.
            is_same = kind != "d" and "!" not in found["modifiers"]
            keeps[keep] = kind + number if is_same else f"{keep}{kept}"
    require(len(keeps) < 2, "It keeps both the highest and the lowest dice.")
    explosions = [kind for kind in changes if "!" in kind]
    require(explosions in ([], [*changes][-1:]), "Its dice are changed after they explode.")
    are_apart = bool(keeps or found["counts"])
    written = [
        kind if kind == "u" else _change(kind, *terms, faces, are_apart=are_apart)
        for kind, terms in changes.items()
    ]
    written += keeps.values()
    if found["counts"]:
        written.append(f"cs{_comparison(_meeting(found['counts'], faces), faces)}")
    return "".join(written) + order


def _change(
    kind: str, number: str, conditions: str, faces: Sequence[int], *, are_apart: bool
) -> str:
    """A reroll or an explosion. Its number is how often it may happen to a die, and no face."""
    met = _meeting(conditions, faces) if conditions else {faces[0 if kind == "r" else -1]}
    if number == "i" and kind == "r":
        require(len(met) <= _MOST_REPEATS, "It rerolls too many faces.")
        return "".join(f"r={face}" for face in sorted(met))
    is_top = kind != "r" and met == {max(faces)}
    when = "" if is_top else _comparison(met, faces)
    if number == "i":
        return kind + when
    times = int(number or 1) or 1
    require(times <= _MOST_REPEATS, f"It repeats over {_MOST_REPEATS} times.")
    if kind == "r":
        return f"ro{when}" * times
    if kind == "!" and times == 1:
        return f"xo{when}"
    is_capped = is_top and min(faces) >= 0 and (kind == "!!" or not are_apart)
    require(is_capped, "Its dice explode a limited number of times. Write !i for no limit.")
    # A die that uses up its explosions has shown only its top face, so a ceiling is exact.
    # The plugin's `!!` explodes once more than its number says.
    return f"!!max{max(faces) * (times + len(kind))}"


def _meeting(conditions: str, faces: Sequence[int]) -> set[int]:
    """The faces that meet any of some conditions."""
    return {
        face
        for sign, number in _CONDITION.findall(conditions)
        for face in faces
        if (face != int(number) if sign == "=!" else COMPARISONS[sign](face, int(number)))
    }


def _comparison(met: set[int], faces: Sequence[int]) -> str:
    """The one comparison that just these faces pass."""
    require(met, "No face meets its condition.")
    for sign, number in (("=", min(met)), (">=", min(met)), ("<=", max(met))):
        if met == {face for face in faces if COMPARISONS[sign](face, number)}:
            return f"{sign}{number}"
    raise RulesError("Its conditions are met by faces that are not the highest or the lowest few.")
