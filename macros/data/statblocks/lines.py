"""Turns a creature's fields into the lines that a reader sees, whichever layout they are for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from macros.data.statblocks.fields import Fields, Value, words_of
from macros.data.statblocks.traits import Trait, are_traits, traits_in
from rules_engine.language import Wording, tr
from rules_engine.words import sentence, signed

# Translators: The six abilities of a stat block, in three letters.
ABILITIES = (
    Wording("STR"),
    Wording("DEX"),
    Wording("CON"),
    Wording("INT"),
    Wording("WIS"),
    Wording("CHA"),
)
# Each key is in lower case and has only its letters and digits.
_NOT_SHOWN = frozenset(
    "name image layout columns columnwidth columnheight forcecolumns dice render bestiary export "
    "levelordinal monster creature extends statblock statblocklink player path mtime "
    "aliases alias tags cssclass cssclasses obsidianuimode notetype title publish permalink "
    "created updated modified".split()
)
# Keys that are only for the Initiative Tracker, if a creature has the key beside each.
_REPEATED = {"modifier": ("perception", "stats"), "ac": ("armorclass",), "hp": ("health",)}
# Keys whose values go in brackets after another's.
_ASIDES = {"hp": "hitdice", "ac": "acclass", "type": "subtype"}
# Keys whose entries have labels of their own.
_OWN_LINES = ("perception", "skills", "armorclass", "health")
_UNLABELLED = ("abilitiestop", "abilitiesmid", "abilitiesbot", "spellsnotes")
_PROSE = ("description", "desc", "note")
_DEFENCES = ("initiative", "ac", "pd", "md", "hp")
# The order of each of the plugin's main layouts, by a key that only its creatures have.
_ORDERS = {
    "pd": "vulnerability actions traits triggeredactions nastiertraits",
    "armorclass": "perception languages skills abilitymods abilitiestop armorclass health "
    "abilitiesmid speed attacks spellcasting abilitiesbot",
    "": "ac hp speed stats saves skillsaves damagevulnerabilities damageresistances "
    "damageimmunities conditionimmunities senses languages cr traits spells spellsnotes actions "
    "bonusactions reactions legendaryactions mythicactions lairactions",
}
_TAG = re.compile(r"(?:trait|rare)[0-9]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class Line(NamedTuple):
    """A label, which may be empty, with some Markdown or with some traits.

    Attributes:
        among: How many lines stand side by side with it, counting itself, if it is a score.
    """

    label: str
    text: str = ""
    traits: Sequence[Trait] = ()
    among: int = 0


class Creature:
    """A creature as it is shown.

    Attributes:
        kind: The Markdown under its name.
        image: Its picture, as it was written.
    """

    def __init__(self, fields: Fields) -> None:
        filled = {key: value for key, value in fields.items() if any(traits_in(value))}
        self._keys = {_bare(key): key for key in filled}
        self._left = {_bare(key): value for key, value in filled.items()}
        self.name, self.image = self._take("name"), self._take("image")
        layout = self._take("layout").lower()
        self._is_5e = not layout or "5e" in layout
        self._tidy()
        self.kind = self._kind()
        self.lines = list(self._lines())

    def _take(self, key: str) -> str:
        return words_of(self._left.pop(key, ""))

    def _tidy(self) -> None:
        left = self._left
        for key, beside in _REPEATED.items():
            if any(map(left.__contains__, beside)):
                left.pop(key, None)
        for key, aside in _ASIDES.items():
            if key in left and aside in left:
                left[key] = f"{words_of(left[key])} ({self._take(aside)})"
        for key in [key for key in left if key.endswith("description")]:
            if (actions := key.replace("description", "actions")) in left and key != "description":
                entries = left[actions]
                left[actions] = [
                    self._take(key),
                    *(entries if type(entries) is list else [entries]),
                ]
        if "pd" in left and _NUMBER.fullmatch(initiative := words_of(left.get("initiative", ""))):
            left["initiative"] = signed(int(initiative))
        for key in _NOT_SHOWN:
            left.pop(key, None)

    def _kind(self) -> str:
        level = words_of(self._left.get("level", ""))
        parts = [" ".join(filter(None, map(self._take, ("size", "type", "subtype"))))]
        parts.append(self._take("alignment"))
        if level.isdigit() and "role" in self._left:
            # Translators: A creature's level and its role, such as "archer".
            says = tr("level {n} {role}", n=self._take("level"), role=self._take("role"))
            parts.append(says)
        elif level and not _NUMBER.fullmatch(level) and "abilitymods" in self._left:
            parts.insert(0, self._take("level"))
        return sentence(", ".join(filter(None, parts)))

    def _lines(self) -> Iterator[Line]:
        left, short_source = self._left, self._take("source")
        source = self._take("sourcebook") or short_source
        if "flavortext" in left:
            yield Line("", self._take("flavortext"))
        if tags := [self._take(key) for key in sorted(left) if _TAG.fullmatch(key)]:
            yield Line(tr("Traits"), ", ".join(tags))
        if "pd" in left:
            yield from self._defences()
        lines = [line for key in self._in_order() for line in self._field(key, left[key])]
        # Short lines come first, as they do in print. Pathfinder's are among its traits.
        yield from lines if "armorclass" in left else sorted(lines, key=_is_long)
        if source:
            yield Line(tr("Source"), source)

    def _in_order(self) -> list[str]:
        """A layout that we do not know keeps its author's order."""
        usual = _ORDERS[""] if self._is_5e else ""
        order = next((own for key, own in _ORDERS.items() if key in self._keys), usual).split()
        return sorted(self._left, key=lambda key: order.index(key) if key in order else len(order))

    def _defences(self) -> Iterator[Line]:
        """13th Age's, in one row."""
        hit_points = words_of(self._left.get("hp", ""))
        keys = [key for key in _DEFENCES if key in self._left]
        yield from [Line(self._label(key), self._take(key), among=len(keys)) for key in keys]
        if self._take("mook") not in ("", "no", "false"):
            says = tr("Kill one for every {n} damage dealt to the mob.", n=hit_points)
            yield Line(self._label("mook"), says)

    def _field(self, key: str, value: Value) -> Iterator[Line]:
        label = "" if key in (*_UNLABELLED, *_PROSE) else self._label(key)
        if key in ("stats", "abilitymods") and (scores := self._abilities(key, value)):
            yield from scores
        elif key in ("saves", "skillsaves") and not isinstance(value, str):
            yield Line(label, ", ".join(map(_bonus, traits_in(value))))
        elif key in _OWN_LINES and are_traits(value):
            for name, text, parts in traits_in(value):
                yield Line(name, text.removeprefix(f"{name} "), parts)
        elif are_traits(value) or (key == "spells" and isinstance(value, list)):
            yield Line(label, traits=list(traits_in(value)))
        else:
            yield Line(label, words_of(value))

    def _abilities(self, key: str, value: Value) -> list[Line]:
        scores = list(map(words_of, value)) if isinstance(value, list) else []
        if len(scores) != len(ABILITIES) or not any(map(_NUMBER.fullmatch, scores)):
            return []

        def shown(score: str) -> str:
            if not _NUMBER.fullmatch(score):
                return score
            if key == "abilitymods":
                return _signed(score)
            return f"{score} ({_signed(str(int(score) // 2 - 5))})" if self._is_5e else score

        pairs = zip(ABILITIES, scores, strict=True)
        return [Line(str(name), shown(score), among=len(scores)) for name, score in pairs]

    def _label(self, key: str) -> str:
        return tr("Skills") if key == "skillsaves" else label_for(self._keys[key])


def label_for(key: str) -> str:
    """A key as words. Two letters are initials."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower()
    return words.upper() if len(words) <= 2 else sentence(words)


def _is_long(line: Line) -> bool:
    return bool(line.traits or not line.label)


def _bonus(trait: Trait) -> str:
    return f"{sentence(trait.name)} {_signed(trait.text)}".strip()


def _signed(text: str) -> str:
    return (signed(int(text)) if int(text) else "+0") if _NUMBER.fullmatch(text) else text


def _bare(key: str) -> str:
    return "".join(filter(str.isalnum, key.lower()))
