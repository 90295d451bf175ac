"""Weighs whether a column of numbers is rolled, or looked up as levels, rooms and steps are.

Its header decides how much more is needed. See `Header`.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from macros.recognise.tables.cells import Cell
from macros.recognise.tables.gloss import glossed, is_english, starts_with_roll
from macros.recognise.tables.printed import Origin, Printed, Words
from rules_engine.dice.notation.prose import find_dice
from rules_engine.language import remembered
from rules_engine.sentences import sentences


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.IGNORECASE)


ROLL = _any_of(r"roll(?:s|ed|ing)?|random(?:ly)?|throws?|🎲")
_DIE = _any_of(r"die|dice|%")
_ONLY_A_ROLL = re.compile(
    r"(?:(?:die|dice|roll(?:ed)?|throw|score|number|value|total|result|of|on|the)\b\W*)+", re.I
)
_NEUTRAL = re.compile(r"(?i)#|№|n|no\.?|nr\.?|num(?:ber)?|results?|total|sum|dice(?: rolled)?")
_LADDER = r"(?:level|lvl?|stage|intensity|rank|tier|step|phase|difficulty)s?"
_A_LADDER = _any_of(_LADDER)
_A_STAT = _any_of(r"hd|hit di(?:c?e)|needed|required")
_HOW_MANY = _any_of(r"number of|no\. of|# of")
_KNOWN = _any_of(
    rf"{_LADDER}|(?:score|round|turn|day|week|year|hour|age|size|cost|price|point|xp|hp|cr|dc|ac"
    r"|challenge|damage|distance|room|area|page|chapter|slot|rating|value|modifier|bonus|player"
    r"|pool|escalation|ability|attribute|stat|skill|str|dex|con|int|wis|wil|cha|strength"
    r"|dexterity|constitution|intelligence|wisdom|willpower|charisma)s?"
)
_LOOKING_UP = _any_of(r"look\w* ?up|based on|according to|compare\w*|steps?|in order(?! to)")
# In “Roll 1d4 and look it up:”, these words lead into a table that rolls.
_LOOKING_IT_UP = _any_of(r"look\w* (?:it|them|this|these) up")
_GOING_ON = _any_of(r"then(?! (?:consult|check|see|read))|as you go|as follows|next:|follow|do the")
_POINTS_DOWN = _any_of(
    r"tables?|chart|below|following|consults?|results?|to (?:see|determine|decide|find|discover)"
    r"|on this(?=[:.]|$)"
)
_REFERS_BACK = _any_of(r"re-?roll\w*|tables?|chart|below|results?")
_OF_THE_RULES = _any_of(r"(?:system|rule|test|check|game|mechanic)s?")
_A_STEP = re.compile(
    r"(?:roll|choose|pick|declare|determine|decide|resolve|record|write|note|calculate|repeat"
    r"|assign|first|then|next|finally)\b",
    re.IGNORECASE,
)
_A_FIGURE = re.compile(r"[-+−–]?\d+(?:[.,]\d+)? ?[%+]?|none", re.IGNORECASE)
_ROLLED_NEXT = re.compile(r"\b(?:roll|throw)\w*(?: \w+){0,2}:? \(?$", re.IGNORECASE)
_ENGLISH = _any_of(
    r"the|and|or|of|to|on|in|at|for|from|with|by|is|are|you|your|they"
    r"|their|it|this|these|what|which|when|each|here"
)
# “In”, “on” and “to” are words of other languages too.
_ONLY_ENGLISH = _any_of(r"the|from|with|you|your|they|their|this|these|what|which|when|each")
_LONGEST_LABEL = 50


class Header(Enum):
    """What the header of a column of numbers says that they are."""

    # “d6 Smells”. It rolls.
    DICE = auto()
    # “Roll” or “Die score”. It rolls, on any dice that fit.
    ROLL = auto()
    # It rolls on any dice that fit, unless something tells against it.
    BLANK = auto()
    # “#” or “Total”. It needs uneven ranges, or words above that say to roll on it.
    NEUTRAL = auto()
    # “Weather” or “Range”. It needs words above that say which dice to roll on it.
    OTHER = auto()
    # “Level” or “HD (d8)”. It never rolls.
    LOOKED_UP = auto()


@remembered(1024)
def kind_of(header: str) -> Header:
    """What a header says of the numbers under it."""
    header = glossed(header)
    subject = header.partition("+")[0].strip()
    if _A_STAT.search(subject):
        return Header.LOOKED_UP
    if dice := next(find_dice(with_sides(header)), None):
        before = header[: dice.start()]
        is_stat = _A_LADDER.search(before) or re.search(r"(?i)\bmodifier$", subject)
        is_count = _HOW_MANY.search(before) and before.rstrip().endswith("of")
        return Header.LOOKED_UP if is_stat or is_count else Header.DICE
    if not header or _NEUTRAL.fullmatch(header):
        return Header.NEUTRAL if header else Header.BLANK
    is_rolled = ROLL.search(subject) or _DIE.search(subject)
    if _HOW_MANY.search(subject):
        return Header.LOOKED_UP
    if ROLL.match(subject) or (is_rolled and _ONLY_A_ROLL.fullmatch(subject)):
        return Header.ROLL
    if _KNOWN.search(subject):
        return Header.OTHER if ROLL.search(subject) else Header.LOOKED_UP
    # “Action dice” are counted, where a “Hazard die” is read.
    return Header.ROLL if is_rolled and not subject.lower().endswith(" dice") else Header.OTHER


def with_sides(header: str) -> str:
    """A header with “2D” written as 2d6, as games that have only six-sided dice mean it."""
    return re.sub(r"(?<![\w+])([1-4])D(?=\s*(?:$|[-+)(])| (?i:roll|result))", r"\1d6", header)


def introduces(words: Words, printed: Printed) -> bool:
    """Whether some words say that what follows is rolled on, and do not merely mention dice."""
    if not words.is_near:
        return words.origin is Origin.HEADING and any(map(_is_bracketed, find_dice(words.text)))
    *earlier, last = map(glossed, sentences(words.text))
    # A last sentence such as “Reroll doubles.” goes on with the one before it.
    if earlier and not any(find_dice(last)) and _REFERS_BACK.search(last):
        last = f"{earlier.pop()} {last}"
    if _LOOKING_UP.search(last):
        return False
    is_title = words.origin is not Origin.SENTENCE or (is_label(last) and not earlier)
    if not (dice := list(find_dice(last))):
        is_said = ROLL.search(last) and _POINTS_DOWN.search(last) and not printed.is_list
        return bool(is_said or (is_title and re.search(r"(?i)\brandom\b", last)))
    before, after = last[: dice[0].start()], last[dice[-1].end() :]
    if _GOING_ON.search(after):
        return False
    if not last.endswith(".") and (_is_bracketed(dice[-1]) or not after.strip(":) ")):
        return True
    if is_title and not before:
        return not _OF_THE_RULES.match(after.strip())
    is_for_it = (
        printed.is_list
        or words.origin is not Origin.SENTENCE
        or last.endswith(":")
        or not after.strip(". ")
        or _POINTS_DOWN.search(last)
        or any(
            len(cell.text) > 3 and cell.text.lower() in after.lower() for cell in printed.rows[0]
        )
    )
    is_rolled = _ROLLED_NEXT.search(before) or _rolls_after(words.text)
    # The steps of a procedure are told from results only in English.
    is_unclear = printed.is_list and not is_english() and not _POINTS_DOWN.search(last)
    return bool(is_for_it and is_rolled) and not (is_unclear and len(after.split()) > 1)


def _rolls_after(text: str) -> bool:
    last = sentences(text)[-1]
    return any(starts_with_roll(last[dice.end() :]) for dice in find_dice(last))


def is_label(text: str) -> bool:
    """Whether a paragraph is a name for what follows, rather than a sentence."""
    return len(text) < _LONGEST_LABEL and not text.endswith((".", "!", ","))


def reads_as_look_up(results: Sequence[Cell]) -> bool:
    """Whether the results are steps to follow, or only bonuses and chances."""
    texts = [cell.text for cell in results if not cell.is_empty]
    steps = [found[0].lower() for text in texts if (found := _A_STEP.match(text))]
    are_figures = all(map(_A_FIGURE.fullmatch, texts)) and re.search("[-+−–%]", "".join(texts))
    return bool(are_figures) or (len(set(steps)) > 1 and 2 * len(steps) >= len(texts))


def are_numbers(results: Sequence[Cell]) -> bool:
    """Whether the results are only numbers and dashes, as a count of spells for each level is."""
    return all(cell.is_empty or _A_FIGURE.fullmatch(cell.text) for cell in results)


def is_called_look_up(printed: Printed) -> bool:
    """Whether the words just above a table, which do not speak of rolling, say to look it up."""
    near = [words._replace(text=glossed(words.text)) for words in printed.above if words.is_near]
    titles = [w.text for w in near if w.origin is not Origin.SENTENCE or is_label(w.text)]
    is_said = any(_LOOKING_UP.search(w.text) or _LOOKING_IT_UP.search(w.text) for w in near)
    return (is_said or any(map(_A_LADDER.search, titles[:1]))) and not any(
        ROLL.search(words.text) for words in near
    )


def may_be_called_look_up(printed: Printed) -> bool:
    """Whether a sentence in another language, with no dice in it, leads into a table."""
    return any(
        words.text.endswith(":")
        and not (is_label(words.text) or _is_understood(words.text) or any(find_dice(words.text)))
        for words in printed.above
        if words.is_near and words.origin is Origin.SENTENCE
    )


def _is_understood(text: str) -> bool:
    if is_english():
        return bool(_ENGLISH.search(text))
    return bool(_ONLY_ENGLISH.search(text) or ROLL.search(glossed(text)))


def _is_bracketed(dice: re.Match[str]) -> bool:
    before, after = dice.string[: dice.start()], dice.string[dice.end() :]
    return bool(re.search(r"(?i)[(\[](?:roll )?$", before)) and after.startswith((")", "]"))
